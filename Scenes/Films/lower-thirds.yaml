# Transparent name plates for a nature film, one for each row:
#   flipbook render lower-thirds.yaml --data wildlife.csv -o 'out/{slug}.mov'
flipbook: 1
params:
  name: Atlantic puffin
  species: Fratercula arctica
  place: Iceland
  accent: {type: color, default: "#ff8a3d"}
  icon: water
  hold: 4s
canvas: {width: 960, height: 540, scale: 2, background: clear, duration: hold + 1.2s}
animations:
  glide: {timingCurve: {points: [0.3, 0, 0, 1], duration: 0.7s}}
transitions:
  pop:
    modifiers: [{rotationEffect: -90deg * progress}, {scaleEffect: "max(1 - progress, 0)"}]
  drift:
    modifiers: [{offset: {x: -24 * progress}}, {blur: 3 * progress}, {opacity: 1 - progress}]
body:
  hstack:
    spacing: -42
    children:
      - symbol: ${icon}
        show: {at: 0.1s, until: hold + 0.6s, animation: {snappy: 0.45s}, keepSpace: true}
        modifiers:
          - font: {size: 32}
          - foregroundStyle: "#10141c"
          - frame: {width: 84, height: 84}
          - background: {content: accent, in: circle}
          - transition: pop
          - zIndex: 1
      - vstack:
          alignment: leading
          spacing: 6
          children:
            - text: ${name}
              show: {at: 0.5s, until: hold - 0.1s, animation: glide, keepSpace: true}
              modifiers: [{font: {size: 28, weight: bold}}, {foregroundStyle: white}, {transition: drift}]
            - text:
                - {text: "${species}", font: {italic: true, design: serif}, foregroundStyle: white.opacity(0.85)}
                - {text: "${'  ·  ' + place if place != '' else ''}", font: {weight: semibold}, foregroundStyle: accent}
              show: {at: 0.6s, until: hold - 0.2s, animation: glide, keepSpace: true}
              modifiers: [{font: {size: 17}}, {transition: drift}]
        modifiers:
          - lineLimit: 1
          - minimumScaleFactor: 0.6
          - padding: {leading: 58, trailing: 32}
          - frame: {height: 78}
          - background:
              - capsule: "#10141ce8"
                show: {at: 0.3s, until: hold + 0.1s, animation: glide}
                modifiers: [{padding: {leading: -38}}, {transition: {move: leading}}]
          - clipped
  modifiers:
    - shadow: {radius: 10, y: 4, color: black.opacity(0.3)}
    - frame: {maxWidth: infinity, maxHeight: infinity, alignment: bottomLeading}
    - padding: {horizontal: 64, vertical: 54}
