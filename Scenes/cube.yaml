# A lit cube whose faces are live views: a vertex and a fragment function, with views as their textures.
flipbook: 1
canvas: {width: 960, height: 540, scale: 2, duration: 8s, background: "#0b0c14"}
state: {side: 0}
timeline:
  - forEach:
      in: range(1, 5)
      at: index * 1.9s + 0.8s
      set: {side: item}
      animation: {spring: {duration: 1.1s, bounce: 0.2}}
components:
  face:
    params: {title: "", colors: [blue, indigo], content: {type: view}}
    body:
      vstack:
        - zstack: [{slot: content}]
          modifiers: [{frame: {width: 200, height: 160}}]
        - text: ${title}
          modifiers: [{font: {size: 21, weight: semibold}}]
      modifiers:
        - foregroundStyle: white
        - frame: {width: 280, height: 280}
        - background: {linearGradient: {colors: colors, start: topLeading, end: bottomTrailing}}
body:
  pipeline:
    shader: Cube.metal
    vertices: 6 * 9 * 9 * 6
    instances: 2
    cull: back
    blend: premultiplied
    args:
      camera: {size: size, turn: side * 90deg + 24deg + 5deg * sin(time * 45deg), tilt: 19deg, lift: 0.1 + 0.04 * sin(time * 90deg)}
      front:
        view:
          face:
            title: Frames rendered
            colors: ["#ff9a3c", "#f0286e"]
            content: {text: "${frame}", modifiers: [{font: {size: 96, weight: bold}}, monospacedDigit]}
      right:
        view:
          face:
            title: Now playing
            colors: ["#7a5cff", "#2a1a8f"]
            content:
              hstack:
                spacing: 9
                children:
                  - forEach:
                      in: range(7)
                      view:
                        capsule: white
                        modifiers: [{frame: {width: 17, height: 76 + 48 * sin(time * (260deg + index * 31deg) + index * 80deg)}}]
      back:
        view:
          face:
            title: Uploading
            colors: ["#19d3a2", "#066b8c"]
            content:
              zstack:
                - circle: {stroke: {style: white.opacity(0.22), lineWidth: 14}}
                - circle: {stroke: {lineWidth: 14, lineCap: round}, trim: [0, time / 8s]}
                  modifiers: [{rotationEffect: -90}]
                - text: ${round(100 * time / 8s)}%
                  modifiers: [{font: {size: 34, weight: bold}}, monospacedDigit]
              modifiers: [{padding: 12}]
      left:
        view:
          face:
            title: Clear, 24°
            colors: ["#3fb6ff", "#1f4fe0"]
            content: {symbol: sun.max.fill, modifiers: [{font: {size: 120}}, {rotationEffect: time * 20deg}]}
      lid:
        view:
          text: flipbook
          modifiers:
            - font: {size: 52, weight: heavy}
            - foregroundStyle: white
            - rotationEffect: -90 * side
            - frame: {width: 280, height: 280}
            - background: "#3b4066"
  modifiers:
    - frame: {width: 540, height: 540}
    - frame: {maxWidth: infinity}
    - background: {radialGradient: {colors: ["#262a4d", "#0b0c14"], endRadius: 520}}
