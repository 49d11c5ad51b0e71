# Three dots that rise in turn, each by a phase animator of its own.
canvas: {width: 400, height: 300, scale: 2, fps: 60, duration: 3.6s}
body:
  hstack:
    spacing: 14
    children:
      forEach:
        in: range(3)
        view:
          phaseAnimator:
            phases: [rest, up]
            start: index * 0.15s
            animation: {easeInOut: 0.3s}
            hold: 0.6s if phase == 'rest' else 0s
            view:
              circle: systemGray if phase == 'up' else systemGray3
              modifiers: [{frame: {width: 26}}, {offset: {y: -14 if phase == 'up' else 0}}]
  modifiers: [{padding: 30}, {background: {content: systemGray6, in: capsule}}]
