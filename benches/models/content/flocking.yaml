actors:
  boid:
    description: It flies on a plane, and is drawn in the cell that it is over.
    glyph: v
    blocks: false
    sight: 6 # enough cells to hold everything within `vision` on the plane
    brain: boid
    # A stat cannot hold a fractional position, so each vector is two numbers.
    stats: { x: 0, y: 0, dx: 0, dy: 0, flockmates: 0 }

levels:
  sky: { size: [100, 100], spawns: { boid: 400 } }

games:
  flocking:
    description: Boids steer by their neighbours, and flocks form.
    start: sky
    order: shuffled
    params:
      vision: 5
      spacing: 1.5 # it steers away from those that are nearer than this
      cohesion: 0.03
      separation: 0.2
      alignment: 0.1
    rules: [flock]
    hud: [flockmates, polarisation]
