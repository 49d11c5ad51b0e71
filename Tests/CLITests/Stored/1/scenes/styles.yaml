flipbook: 1
canvas: {width: 40, height: 24, fps: 2, duration: 1s}
body:
  zstack:
    - {circle: {fill: {angularGradient: [teal, indigo, pink, teal]}}}
    - {circle: {fill: {angularGradient: {colors: [teal, indigo, pink, teal], center: center, angle: 0}}}}
    - {circle: {fill: {angularGradient: {stops: [[red, 0], [blue, 1]]}}}}
    - {circle: {fill: {color: teal}}}
    - {circle: {fill: {color: {value: teal}}}}
    - {circle: {fill: {linearGradient: {colors: [indigo, pink], start: topLeading, end: bottomTrailing}}}}
    - {circle: {fill: {linearGradient: {stops: [[red, 0], [blue, 1]]}}}}
    - {circle: {fill: {material: thin}}}
    - {circle: {fill: {material: {thickness: thin}}}}
    - {circle: {fill: {meshGradient: {width: 2, height: 2, colors: [indigo, teal, pink, yellow]}}}}
    - {circle: {fill: {meshGradient: {width: 2, height: 2, colors: [indigo, teal, pink, yellow], points: [[0, 0], [1, 0], [0, 1], [1, 1]]}}}}
    - {circle: {fill: {radialGradient: [yellow, orange, pink]}}}
    - {circle: {fill: {radialGradient: {colors: [yellow, orange, pink], center: center, startRadius: 0, endRadius: 1}}}}
    - {circle: {fill: {radialGradient: {stops: [[red, 0], [blue, 1]]}}}}
    - {circle: {fill: {shader: {shader: Example.metal, function: stripes, args: {width: 12, first: teal, second: indigo}}}}}
