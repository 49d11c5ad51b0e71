# The colours, canvases and parts that the two night-school films share. The school and its talks are invented.
flipbook: 1
canvases:
  wide: {width: 960, height: 540, scale: 2, background: "#17123a", colorScheme: dark}
  tall: {width: 540, height: 960, scale: 2, background: "#17123a", colorScheme: dark}
params:
  accent: {type: color, default: "#ffb84d"}
  school: Night School
let:
  tall: canvas.name == 'tall'
transitions:
  rise: {modifiers: [{offset: {y: 22 * progress}}, {opacity: 1 - progress}]}
effects:
  display:
    params: {points: 72}
    modifiers:
      - font: {size: points * (0.72 if tall else 1), weight: bold, design: serif}
      - textRenderer: {by: word, start: 0.4s, modifiers: [{offset: {y: 26 * (1 - progress)}}, {opacity: progress}]}
components:
  orbits:
    doc: Rings with a moon on each, which keep turning from slide to slide.
    body:
      zstack:
        - {circle: accent, modifiers: [{frame: {width: 120, height: 120}}]}
        - forEach:
            in: range(1, 5)
            view:
              circle: {stroke: {style: accent.opacity(0.3), lineWidth: 1.5}}
              modifiers:
                - frame: {width: 120 + 100 * item, height: 120 + 100 * item}
                - overlay: {content: {circle: accent, modifiers: [{frame: {width: 16, height: 16}}, {offset: {y: -8}}]}, alignment: top}
                - rotationEffect: 155 + 12 * item + (24 - 5 * item) * sceneTime
      modifiers:
        - frame: {width: 0, height: 0}
        - frame: {maxWidth: infinity, maxHeight: infinity, alignment: topTrailing}
        - padding: 50
  page:
    params: {kicker: {type: string}, content: {type: view}}
    body:
      vstack:
        alignment: leading
        spacing: 18
        children:
          - text: ${upper(kicker)}
            modifiers: [{font: {size: 20, weight: bold}}, {tracking: 3}, {foregroundStyle: accent}]
          - slot: content
      modifiers:
        - frame: {maxWidth: infinity, maxHeight: infinity, alignment: bottomLeading}
        - padding: {leading: 60, trailing: 80 if tall else 280, bottom: 250 if tall else 64}
  signOff:
    body:
      page:
        kicker: Free entry
        content:
          - {text: "${school}", modifiers: [{display: 88}]}
          - text: Thursdays at seven, in the old library
            show: {at: 1s, animation: smooth, keepSpace: true}
            modifiers: [{font: {size: 28}}, {transition: rise}]
