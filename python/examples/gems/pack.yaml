id: gems
version: 0.1.0
api: 1
description: Collect the gems, and keep away from the spiders
