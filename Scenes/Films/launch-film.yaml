# Thirty seconds about flipbook, in seven slides.
flipbook: 1
canvas: {width: 960, height: 540, scale: 2, fps: 60, background: "#0a0a12", colorScheme: dark}
params:
  ink: "#0a0a12"
  coral: "#ff5f6d"
  amber: "#ffc371"
  violet: "#8b7bff"
  mint: "#5eead4"
  mist: "#a5a8c0"
animations:
  settle: {spring: {duration: 0.6s, bounce: 0.2}}
transitions:
  rise:
    params: {distance: 18}
    modifiers: [{offset: {y: distance * progress}}, {blur: 6 * abs(progress)}, {opacity: 1 - progress}]
effects:
  headline:
    params: {start: 0.1s, points: 46}
    modifiers:
      - font: {family: Inter Display, size: points, weight: bold}
      - textRenderer:
          by: word
          start: start
          elementDuration: 0.6s
          totalDuration: 0.95s
          modifiers: [{offset: {y: 20 * (1 - progress)}}, {blur: 8 * (1 - progress)}, {opacity: progress}]
  panel:
    modifiers:
      - background: {content: "#151523", in: {roundedRectangle: 18}}
      - overlay: {roundedRectangle: {cornerRadius: 18, strokeBorder: {style: white.opacity(0.09)}}}
      - shadow: {radius: 24, y: 14, color: black.opacity(0.5)}
components:
  page:
    params: {glow: {type: color}, content: {type: view}}
    body:
      slot: content
      modifiers:
        - frame: {maxWidth: infinity, maxHeight: infinity}
        - background:
            radialGradient: {colors: ["mix(ink, glow, 0.24)", ink], center: [0.5, 1.15], endRadius: 620}
  # Leaves, each with the ball a little further on. `turned` counts those that have gone by.
  mark:
    params: {turned: 0, side: 120}
    body:
      zstack:
        - forEach:
            in: reverse(range(12))
            as: leaf
            view:
              let:
                away: clamp(turned - leaf, 0, 1)
                behind: clamp(leaf - turned, 0, 2)
              roundedRectangle:
                cornerRadius: side * 0.22
                fill: {linearGradient: {colors: [amber, coral], start: topLeading, end: bottomTrailing}}
              modifiers:
                - overlay:
                    circle: {fill: white, diameter: side * 0.3}
                    modifiers:
                      - offset: {x: side * (leaf - 9) * 0.025, y: side * 0.26 * (1 - abs(sin(leaf * 0.75 + 1.1)))}
                - frame: {width: side, height: side}
                - colorMultiply: mix(white, violet, behind / 2)
                - rotationEffect: {angle: 9 * behind, anchor: bottomLeading}
                - rotation3DEffect: {angle: -100 * away, anchor: leading, perspective: 0.4}
                - opacity: clamp(5 * (1 - away), 0, 1) * clamp(turned + 3 - leaf, 0, 1)
body:
  sequence:
    animation: {smooth: 0.7s}
    slides:
      - duration: 4s
        state: {turned: 0, named: false}
        timeline:
          - {at: 0.2s, set: {turned: 9}, animation: {easeInOut: 1.7s}}
          - {at: 1.7s, set: {named: true}, animation: settle}
        view:
          page:
            glow: coral
            content:
              vstack:
                spacing: 34
                children:
                  - hstack:
                      spacing: 44
                      children:
                        - mark: {turned: animated(turned)}
                        - text: flipbook
                          if: named
                          modifiers:
                            - font: {family: Inter Display, size: 104, weight: bold}
                            - transition: {textAppear: {animation: {easeOut: {duration: 0.6s, delay: 0.25s}}}}
                  - text: Video, compiled.
                    modifiers: [{headline: {start: 2.3s, points: 32}}, {foregroundStyle: mist}]

      - duration: 6.5s
        transition: {push: trailing}
        state: {step: 0}
        timeline:
          - forEach: {in: "range(1, 6)", at: 0.5s + item * 0.85s, set: {step: item}, animation: settle}
        view:
          page:
            glow: violet
            content:
              vstack:
                spacing: 34
                children:
                  - text: Write what you see.
                    modifiers: [headline]
                  - hstack:
                      spacing: 24
                      children:
                        - code:
                            text: |
                              text: Hello
                              modifiers:
                                - font: {size: 56, weight: bold}
                                - padding: 28
                                - background: indigo
                                - cornerRadius: 36
                                - rotationEffect: -8deg
                            language: yaml
                            colors: {property: "${violet}", text: "${amber}", number: "${amber}"}
                            progress:
                              initial: 0
                              start: 0.8s
                              keyframes:
                                - linear: {to: 0.09, duration: 0.55s}
                                - linear: {to: 0.68, duration: 1.7s}
                                - linear: {to: 1, duration: 1.6s}
                          modifiers:
                            - font: {size: 20}
                            - frame: {width: 410, height: 240, alignment: leading}
                            - padding: 28
                            - panel
                        - zstack:
                            - text: Hello
                              if: step >= 1
                              modifiers:
                                - font: {size: 56 if step >= 2 else 17, weight: bold if step >= 2 else regular}
                                - padding: 28 if step >= 3 else 0
                                - background: indigo.opacity(1 if step >= 3 else 0)
                                - cornerRadius: 36 if step >= 4 else 0
                                - rotationEffect: -8deg if step >= 5 else 0deg
                          modifiers: [{frame: {width: 340, height: 296}}, panel]

      - duration: 4.5s
        transition: {push: trailing}
        state: {form: 0}
        timeline:
          - forEach: {in: "range(1, 4)", at: item * 1.05s, set: {form: item}}
        view:
          page:
            glow: mint
            content:
              vstack:
                spacing: 20
                children:
                  - text: Change the state. Springs do the rest.
                    modifiers: [headline]
                  - zstack:
                      - forEach:
                          in: range(36)
                          view:
                            let:
                              turn: index / 36 * 2 * pi
                              place: >-
                                [[(index % 9 - 4) * 56, (floor(index / 9) - 1.5) * 56],
                                 [cos(turn) * 130, sin(turn) * 130],
                                 [(index - 17.5) * 21, sin(index / 3) * 70],
                                 [(index - 17.5) * 21, 110 - tall / 2]][form]
                              tall: 24 + 200 * pow(index / 35, 2)
                            roundedRectangle: {cornerRadius: 11, fill: "mix(mint, violet, index / 35)"}
                            modifiers:
                              - frame: {width: "[44, 16, 16, 14][form]", height: "[44, 52, 16, tall][form]"}
                              - rotationEffect: "[0, index * 10 - 90, 180, 180][form]"
                              - offset: place
                              - animation: {curve: {spring: {duration: 0.6s, bounce: 0.3, delay: index * 8ms}}, value: form}
                    modifiers: [{frame: {height: 330}}]

      - duration: 4s
        transition: iris
        view:
          zstack:
            - rectangle:
                fill: {shader: Silk.metal, args: {size: size, time: time, low: "#1b1055", middle: coral, high: amber}}
            - vstack:
                spacing: 18
                children:
                  - text: Your Metal shaders, unchanged.
                    modifiers: [{headline: {start: 0.6s}}]
                  - code: {text: "[[stitchable]] half4 silk(float2 position, …)", language: metal, progress: "(time - 1.2s) / 0.9s"}
                    modifiers: [{font: {size: 20}}]
              show: {at: 0.4s, animation: settle}
              modifiers:
                - padding: {horizontal: 48, vertical: 36}
                - background: {content: ink.opacity(0.86), in: {roundedRectangle: 32}}
                - transition: [opacity, {scale: 0.92}]

      - duration: 4s
        transition: {dissolveShader: {edge: amber, grain: 120}}
        animation: {easeInOut: 0.9s}
        view:
          page:
            glow: amber
            content:
              let: {elapsed: "clamp(time - 1s, 0, 1.8s) / 1.8s"}
              vstack:
                alignment: leading
                spacing: 30
                children:
                  - text: [{text: 27 times, foregroundStyle: amber}, {text: " the frames."}]
                    modifiers: [{headline: {start: 0.6s}}]
                  - forEach:
                      in:
                        - {name: flipbook, frames: 108, tint: "${amber}"}
                        - {name: Headless Chromium, frames: 4, tint: "${mist}"}
                      as: runner
                      view:
                        vstack:
                          alignment: leading
                          spacing: 10
                          children:
                            - text: ${runner.name}
                              modifiers: [{font: {size: 20, weight: medium}}]
                            - grid:
                                columns: 27
                                spacing: 5
                                children:
                                  - forEach:
                                      in: range(max(runner.frames, 27))
                                      view:
                                        let: {done: "clamp(elapsed * runner.frames - index, 0, 1)"}
                                        roundedRectangle: {cornerRadius: 4, fill: "mix(white.opacity(0.08), runner.tint, done)"}
                                        modifiers: [{frame: {width: 24, height: 16}}]
                  - text: 1080p PNG files in the same time, on two cores
                    modifiers: [{font: {size: 17}}, {foregroundStyle: mist}]

      - duration: 3.7s
        transition: {push: trailing}
        view:
          page:
            glow: coral
            content:
              vstack:
                spacing: 34
                children:
                  - text: Never silently wrong.
                    modifiers: [headline]
                  - vstack:
                      alignment: leading
                      spacing: 9
                      children:
                        - typewriter: {text: $ flipbook lint intro.yaml, start: 0.5s, speed: 44, cursor: false}
                        - text: [{text: "intro.yaml:9:7: "}, {text: "error: ", foregroundStyle: coral}, {text: "unknown modifier `paddng`"}]
                          show: {at: 1.3s, keepSpace: true, animation: settle}
                          modifiers: [{transition: {rise: 8}}]
                        - text: [{text: "  hint: ", foregroundStyle: mint}, {text: "did you mean `padding`?"}]
                          show: {at: 1.5s, keepSpace: true, animation: settle}
                          modifiers: [{transition: {rise: 8}}]
                    modifiers: [{font: {size: 22, design: monospaced}}, {padding: 36}, panel]

      - duration: 3.3s
        transition: {push: trailing}
        state: {turned: 5}
        timeline: [{at: 0s, set: {turned: 9}, animation: {easeOut: 1.2s}}]
        view:
          page:
            glow: coral
            content:
              vstack:
                spacing: 44
                children:
                  - hstack:
                      spacing: 34
                      children:
                        - mark: {turned: animated(turned), side: 92}
                        - text: flipbook
                          modifiers: [{font: {family: Inter Display, size: 80, weight: bold}}]
                  - text: No browser. No Mac. Just frames.
                    modifiers: [{headline: {start: 0.6s, points: 32}}, {foregroundStyle: mist}]
