patches: { hero: { set: { brain: robber } } }
