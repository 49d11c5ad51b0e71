# Arrows, a highlight and a camera that follow tagged views, and words that carry over.
canvas: {width: 960, height: 540, scale: 2, fps: 60, duration: 9s, background: "#101426", colorScheme: dark}
state: {drawn: 0, target: "", look: source, step: 0}
timeline:
  - {at: 0.3s, set: {drawn: 1}, animation: {easeInOut: 1.2s}}
  - {at: 2s, set: {look: parser, step: 1}, animation: {smooth: 0.8s}}
  - {at: 4.2s, set: {target: frames, look: frames}, animation: {easeInOut: 1.2s}}
  - {at: 6.6s, set: {target: ""}, animation: {easeInOut: 1.2s}}
components:
  node:
    params: {name: "", tint: teal}
    body:
      text: ${name}
      modifiers:
        - padding: {horizontal: 26, vertical: 18}
        - background: {content: tint.opacity(0.28), in: {roundedRectangle: 16}}
        - tag: ${name}
body:
  zstack:
    - vstack:
        spacing: 90
        children:
          - text: ${'First the parser reads the source' if step == 0 else 'Then the source leaves the parser'}
            modifiers: [{font: {size: 36, weight: bold}}, {contentTransition: tokens}]
          - hstack:
              spacing: 150
              children: [{node: {name: source}}, {node: {name: parser, tint: indigo}}, {node: {name: frames, tint: pink}}]
          - node: {name: errors, tint: orange}
            modifiers: [{offset: {x: -150}}]
    - arrow: {from: source, to: parser, label: reads, progress: drawn}
    - arrow: {from: parser, to: frames, bend: 0.2, progress: drawn}
    - arrow: {from: parser, to: errors, elbow: true, dash: [2, 7], style: secondary, progress: drawn}
    - highlight: {around: "${look}", padding: 5}
  modifiers:
    - font: title2
    - camera: {focus: "${target}", padding: 140}
