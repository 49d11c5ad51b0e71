flipbook: 1
canvas: {width: 40, height: 24, fps: 2, duration: 1s}
body:
  zstack:
    - {text: a, show: {at: 0.4s}, modifiers: [{transition: {asymmetric: {insertion: scale, removal: [opacity, {move: bottom}]}}}]}
    - {text: a, show: {at: 0.4s}, modifiers: [{transition: {blurFade: {radius: 12, scale: 0.8}}}]}
    - {text: a, show: {at: 0.4s}, modifiers: [{transition: blurReplace}]}
    - {text: a, show: {at: 0.4s}, modifiers: [{transition: {blurReplace: {configuration: downUp}}}]}
    - {text: a, show: {at: 0.4s}, modifiers: [{transition: {dissolveShader: {edge: orange, grain: 30}}}]}
    - {text: a, show: {at: 0.4s}, modifiers: [{transition: {gl: {file: example.glsl, args: {softness: 0.2}}}}]}
    - {text: a, show: {at: 0.4s}, modifiers: [{transition: identity}]}
    - {text: a, show: {at: 0.4s}, modifiers: [{transition: iris}]}
    - {text: a, show: {at: 0.4s}, modifiers: [{transition: {move: bottom}}]}
    - {text: a, show: {at: 0.4s}, modifiers: [{transition: {move: {edge: bottom}}}]}
    - {text: a, show: {at: 0.4s}, modifiers: [{transition: {offset: {y: 60}}}]}
    - {text: a, show: {at: 0.4s}, modifiers: [{transition: {offset: {y: 60, point: [0, 0]}}}]}
    - {text: a, show: {at: 0.4s}, modifiers: [{transition: opacity}]}
    - {text: a, show: {at: 0.4s}, modifiers: [{transition: {pixellate: {squares: 12}}}]}
    - {text: a, show: {at: 0.4s}, modifiers: [{transition: {pixellate: {squares: 12, steps: 10}}}]}
    - {text: a, show: {at: 0.4s}, modifiers: [{transition: {push: trailing}}]}
    - {text: a, show: {at: 0.4s}, modifiers: [{transition: {push: {from: trailing}}}]}
    - {text: a, show: {at: 0.4s}, modifiers: [{transition: {scale: {scale: 0, anchor: bottom}}}]}
    - {text: a, show: {at: 0.4s}, modifiers: [{transition: slide}]}
    - {text: a, show: {at: 0.4s}, modifiers: [{transition: swirl}]}
    - {text: a, show: {at: 0.4s}, modifiers: [{transition: {swirl: {radius: 0.5}}}]}
    - {text: a, show: {at: 0.4s}, modifiers: [{transition: textAppear}]}
    - {text: a, show: {at: 0.4s}, modifiers: [{transition: {textAppear: {by: glyph, attribute: a}}}]}
    - {text: a, show: {at: 0.4s}, modifiers: [{transition: {vanish: {direction: -90}}}]}
    - {text: a, show: {at: 0.4s}, modifiers: [{transition: {vanish: {direction: -90, particleSize: 2, directionSpread: 55, travelDistance: 105, travelVariation: 0.35, rotation: 260, stagger: 0.38, gravity: 18, turbulence: 28, endScale: 0.18, waveDirection: 0, seed: 42, maximumParticleCount: 60000}}}]}
    - {text: a, show: {at: 0.4s}, modifiers: [{transition: {wipe: leading}}]}
    - {text: a, show: {at: 0.4s}, modifiers: [{transition: {wipe: {edge: leading}}}]}
    - {text: a, show: {at: 0.4s}, modifiers: [{transition: {offset: {x: 4, y: 4}}}]}
