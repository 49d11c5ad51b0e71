# Every built-in transition and effect, six to a page, all on the same postcard.
flipbook: 1
canvas: {width: 960, height: 540, scale: 2, fps: 60, background: "#0e0e16", colorScheme: dark}
animations:
  unhurried: {easeInOut: 1s}
components:
  postcard:
    body:
      zstack:
        - linearGradient: ["#3d2c8d", "#e4558b", "#ffb86b"]
        - circle: {fill: "#fff1c1", diameter: 44}
          modifiers: [{offset: {x: 42, y: 4}}]
        - polyline: {points: [[0, 0.66], [0.2, 0.46], [0.42, 0.68], [0.58, 0.58], [0.8, 0.74], [1, 0.56], [1, 1], [0, 1]], fill: "#8a3a86"}
        - polyline: {points: [[0, 0.8], [0.3, 0.72], [0.65, 0.86], [1, 0.78], [1, 1], [1, 1], [0, 1], [0, 1]], smooth: true, fill: "#3a2272"}
        - text: Golden hour
          modifiers: [{font: {size: 21, weight: bold, design: rounded}}, {offset: {y: -40}}, {lintIgnore: low-contrast}]
      modifiers: [{frame: {width: 210, height: 130}}, {cornerRadius: 14}]
  tile:
    params: {name: "", content: {type: view}}
    body:
      vstack:
        spacing: 9
        children:
          - zstack: [{color: "#1b1b2b"}, {slot: content}]
            modifiers: [{frame: {width: 268, height: 166}}, {cornerRadius: 20}]
          - text: ${name}
            modifiers: [{font: {size: 16, design: monospaced}}, {foregroundStyle: "#c9cbe0"}]
  page:
    params: {kind: "", title: "", tiles: {type: view}}
    body:
      vstack:
        alignment: leading
        spacing: 16
        children:
          - text: [{text: "${kind}  ", foregroundStyle: "#ff8fab"}, {text: "${title}"}]
            modifiers: [{font: {size: 26, weight: bold}}]
          - grid: {columns: 3, spacing: [20, 16], children: [{slot: tiles}]}
      modifiers: [{frame: {maxWidth: infinity, maxHeight: infinity}}, {background: "#0e0e16"}]
body:
  let:
    swell: smoothstep(0.6s, 1.6s, time)
  sequence:
    transition: {push: trailing}
    animation: {smooth: 0.6s}
    slides:
      - duration: 3s
        view: {titleCard: {kicker: flipbook, title: Transitions and effects, accent: "#e4558b"}}
      - duration: 4.4s
        view:
          page:
            kind: Transitions
            title: Move
            tiles:
              - tile: {name: opacity, content: {postcard: {}, show: &visit {at: 0.3s, until: 3.4s, animation: unhurried}, modifiers: [{transition: opacity}]}}
              - tile: {name: move, content: {postcard: {}, show: *visit, modifiers: [{padding: 30}, {transition: {move: bottom}}]}}
              - tile: {name: slide, content: {postcard: {}, show: *visit, modifiers: [{padding: 30}, {transition: slide}]}}
              - tile: {name: push, content: {postcard: {}, show: *visit, modifiers: [{padding: 30}, {transition: {push: top}}]}}
              - tile: {name: offset, content: {postcard: {}, show: *visit, modifiers: [{transition: {offset: [250, 150]}}]}}
              - tile: {name: scale, content: {postcard: {}, show: *visit, modifiers: [{transition: scale}]}}
      - duration: 4.4s
        view:
          page:
            kind: Transitions
            title: Reveal
            tiles:
              - tile: {name: wipe, content: {postcard: {}, show: *visit, modifiers: [{transition: wipe}]}}
              - tile: {name: iris, content: {postcard: {}, show: *visit, modifiers: [{transition: iris}]}}
              - tile: {name: blurFade, content: {postcard: {}, show: *visit, modifiers: [{transition: blurFade}]}}
              - tile: {name: blurReplace, content: {postcard: {}, show: *visit, modifiers: [{transition: blurReplace}]}}
              - tile: {name: asymmetric, content: {postcard: {}, show: *visit, modifiers: [{padding: 30}, {transition: {asymmetric: {insertion: iris, removal: {move: top}}}}]}}
              - tile: {name: flip, content: {postcard: {}, show: *visit, modifiers: [{transition: flip}]}}
      - duration: 4.4s
        view:
          page:
            kind: Transitions
            title: Break apart
            tiles:
              - tile: {name: dissolveShader, content: {postcard: {}, show: *visit, modifiers: [{transition: dissolveShader}]}}
              - tile: {name: vanish, content: {postcard: {}, show: *visit, modifiers: [{transition: vanish}]}}
              - tile: {name: pixellate, content: {postcard: {}, show: *visit, modifiers: [{transition: pixellate}]}}
              - tile: {name: swirl, content: {postcard: {}, show: *visit, modifiers: [{transition: swirl}]}}
              - tile: {name: textAppear, content: {text: Golden hour, show: *visit, modifiers: [{font: {size: 36, weight: bold}}, {transition: textAppear}]}}
              - tile: {name: gl, content: {postcard: {}, show: *visit, modifiers: [{transition: {gl: blinds.glsl}}]}}
      - duration: 4.4s
        view:
          page:
            kind: Transitions
            title: Cut and combine
            tiles:
              - tile: {name: identity, content: {postcard: {}, show: *visit, modifiers: [{transition: identity}]}}
              - tile: {name: "[scale, opacity]", content: {postcard: {}, show: *visit, modifiers: [{transition: [{scale: 1.3}, opacity]}]}}
              - tile: {name: "[flip, blurFade]", content: {postcard: {}, show: *visit, modifiers: [{transition: [{flip: x}, blurFade]}]}}
              - tile: {name: "[wipe, offset]", content: {postcard: {}, show: *visit, modifiers: [{transition: [{wipe: top}, {offset: {y: 60}}]}]}}
              - tile: {name: magicMove, content: {sequence: {transition: magicMove, animation: unhurried, slides: [
                  {duration: 1.2s, view: {postcard: {}, modifiers: [{tag: card}, {scaleEffect: 0.4}, {offset: [-70, -40]}]}},
                  {duration: 3.8s, view: {postcard: {}, modifiers: [{tag: card}]}}]}}}
              - tile: {name: with a spring, content: {postcard: {}, show: *visit, modifiers: [{transition: {scale: {animation: bouncy}}}]}}
      - duration: 3.2s
        view:
          page:
            kind: Effects
            title: Transform
            tiles:
              - tile: {name: offset, content: {postcard: {}, modifiers: [{offset: {x: 20 * swell * sin(3 * time)}}]}}
              - tile: {name: scaleEffect, content: {postcard: {}, modifiers: [{scaleEffect: 1 - 0.3 * swell}]}}
              - tile: {name: rotationEffect, content: {postcard: {}, modifiers: [{rotationEffect: -8 * swell}]}}
              - tile: {name: skewEffect, content: {postcard: {}, modifiers: [{skewEffect: 15 * swell}]}}
              - tile: {name: clipShape, content: {postcard: {}, modifiers: [{clipShape: {roundedRectangle: 14 + 50 * swell}}]}}
              - tile: {name: opacity, content: {postcard: {}, modifiers: [{opacity: 1 - 0.6 * swell}]}}
      - duration: 3.2s
        view:
          page:
            kind: Effects
            title: Bend
            tiles:
              - tile: {name: ripple, content: {postcard: {}, modifiers: [{ripple: {amplitude: 7, speed: 160, decay: 2.5, time: time % 1.6s}}]}}
              - tile: {name: wave, content: {postcard: {}, modifiers: [{wave: {amplitude: 4 * swell, frequency: 0.06}}]}}
              - tile: {name: water, content: {postcard: {}, modifiers: [{water: 3 * swell}]}}
              - tile: {name: loupe, content: {postcard: {}, modifiers: [{loupe: {touch: ["105 + 60 * sin(2 * time)", 78], maxDistance: 0.07}}]}}
              - tile: {name: pixelate, content: {postcard: {}, modifiers: [{pixelate: 1 + 9 * swell}]}}
              - tile: {name: rotation3DEffect, content: {postcard: {}, modifiers: [{rotation3DEffect: {angle: 45 * swell, perspective: 0.5}}]}}
      - duration: 3.2s
        view:
          page:
            kind: Effects
            title: Film
            tiles:
              - tile: {name: chromaticAberration, content: {postcard: {}, modifiers: [{chromaticAberration: 3 * swell}]}}
              - tile: {name: colorPlanes, content: {postcard: {}, modifiers: [{colorPlanes: [3 * swell, 2 * swell]}]}}
              - tile: {name: filmGrain, content: {postcard: {}, modifiers: [{filmGrain: 0.3 * swell}]}}
              - tile: {name: vignette, content: {postcard: {}, modifiers: [{vignette: swell}]}}
              - tile: {name: shimmer, content: {postcard: {}, modifiers: [{shimmer: {animationDuration: 1.5s}}]}}
              - tile: {name: whiteNoise, content: {postcard: {}, modifiers: [whiteNoise]}}
      - duration: 3.2s
        view:
          page:
            kind: Effects
            title: Grade
            tiles:
              - tile: {name: brightness, content: {postcard: {}, modifiers: [{brightness: 0.3 * swell}]}}
              - tile: {name: contrast, content: {postcard: {}, modifiers: [{contrast: 1 + swell}]}}
              - tile: {name: saturation, content: {postcard: {}, modifiers: [{saturation: 1 + 0.6 * swell}]}}
              - tile: {name: grayscale, content: {postcard: {}, modifiers: [{grayscale: swell}]}}
              - tile: {name: colorMultiply, content: {postcard: {}, modifiers: [{colorMultiply: "mix(white, cyan, swell)"}]}}
              - tile: {name: gradientMap, content: {postcard: {}, modifiers: [gradientMap]}}
      - duration: 3.2s
        view:
          page:
            kind: Effects
            title: Recolour
            tiles:
              - tile: {name: hueRotation, content: {postcard: {}, modifiers: [{hueRotation: 160 * swell}]}}
              - tile: {name: colorShift, content: {postcard: {}, modifiers: [{colorShift: 160 * swell}]}}
              - tile: {name: infrared, content: {postcard: {}, modifiers: [infrared]}}
              - tile: {name: chromaKey, content: {postcard: {}, modifiers: [{scaleEffect: 0.6}, {background: "#00b140"}, {chromaKey: {tolerance: 0, softness: 0.2}}]}}
              - tile: {name: invertColors, content: {postcard: {}, modifiers: [invertColors]}}
              - tile: {name: blendMode, content: {postcard: {}, modifiers: [{blendMode: luminosity}]}}
      - duration: 3.2s
        view:
          page:
            kind: Effects
            title: Depth
            tiles:
              - tile: {name: blur, content: {postcard: {}, modifiers: [{blur: 6 * swell}]}}
              - tile: {name: shadow, content: {postcard: {}, modifiers: [{shadow: {radius: 12 * swell, color: pink}}]}}
              - tile: {name: emboss, content: {postcard: {}, modifiers: [{emboss: 2 * swell}]}}
              - tile: {name: mask, content: {postcard: {}, modifiers: [{mask: {radialGradient: {colors: [black, black, clear], endRadius: 260 - 170 * swell}}}]}}
              - tile: {name: vanishEffect, content: {postcard: {}, modifiers: [{vanishEffect: {progress: 0.35 * swell, travelDistance: 50}}]}}
              - tile: {name: textRenderer, content: {postcard: {}, modifiers: [{textRenderer: {modifiers: [{offset: {y: 5 * swell * sin(5 * time - index)}}]}}]}}
      - duration: 3.2s
        view:
          page:
            kind: Effects
            title: Symbols
            tiles:
              - tile: {name: symbolEffect, content: {symbol: heart.fill, modifiers: [&large {font: {size: 72}}, {symbolEffect: bounce}]}}
              - forEach:
                  in: [[pulse, mic.fill], [wiggle, bell.fill], [breathe, moon.fill], [rotate, gearshape.fill]]
                  view: {tile: {name: "${item[0]}", content: {symbol: "${item[1]}", modifiers: [*large, {symbolEffect: "${item[0]}"}]}}}
              - tile: {name: emitter, content: {emitter: {particle: {symbol: star.fill, modifiers: [{foregroundStyle: yellow}]}, rate: 25, spin: 200}}}
      - duration: 2.5s
        view: {titleCard: {kicker: flipbook, title: Now write your own, accent: "#e4558b"}}
