# 30,000 instances of one square, placed by a vertex function and added together. A change of state moves them all.
flipbook: 1
canvas: {width: 960, height: 540, scale: 2, duration: 8s, background: "#04040c"}
state: {gathered: 0}
timeline:
  - {at: 2.8s, set: {gathered: 1}, animation: {easeInOut: 3.2s}}
body:
  pipeline:
    shader: Galaxy.metal
    primitive: triangleStrip
    vertices: 4
    instances: 30000
    blend: add
    args:
      field: {size: size, time: time, gathered: gathered, core: "#ffc27a", arms: "#ff4f9a", rim: "#3d7bff"}
  modifiers:
    - background: {radialGradient: {colors: ["#1d1238", "#04040c"], endRadius: 480}}
