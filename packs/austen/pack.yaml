id: austen
version: 0.1.0
api: 1
description: A village in which everyone follows one five-step plan, each in their own way
license: MIT
