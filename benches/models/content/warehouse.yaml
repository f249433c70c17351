tiles:
  rack: { glyph: "=", color: brown, solid: true }

items:
  parcel: { glyph: "%", color: yellow }

actors:
  picker:
    description: It fetches the three parcels of an order, and takes them to its dock.
    blocks: false
    brain: picker
    stats: { dock: ~, order: ~ }

levels:
  depot: { size: [62, 42] }

games:
  warehouse:
    description: Pickers fetch orders from among the racks.
    start: depot
    movement: 4
    order: shuffled
    params: { pickers: 100, order_size: 3 }
    rules: [dispatch]
    hud: [delivered]
