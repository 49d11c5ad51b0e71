flipbook: 1
canvas: {width: 40, height: 24, fps: 2, duration: 1s}
body:
  zstack:
    - {color: red, modifiers: [{clipShape: capsule}]}
    - {color: red, modifiers: [{clipShape: circle}]}
    - {color: red, modifiers: [{clipShape: {circle: {diameter: 1}}}]}
    - {color: red, modifiers: [{clipShape: ellipse}]}
    - {color: red, modifiers: [{clipShape: {path: {data: M0 10 L5 0 L10 10 Q5 6 0 10 Z, viewBox: [0, 0, 10, 10]}}}]}
    - {color: red, modifiers: [{clipShape: {path: {data: M0 10 L5 0 L10 10 Q5 6 0 10 Z, viewBox: [0, 0, 10, 10], fillRule: nonZero}}}]}
    - {color: red, modifiers: [{clipShape: {polyline: {points: [top, trailing, [0.8, 1], [0.2, 1], leading], closed: true, cornerRadius: 12}}}]}
    - {color: red, modifiers: [{clipShape: {polyline: {points: [top, trailing, [0.8, 1], [0.2, 1], leading], closed: true, cornerRadius: 12, smooth: false}}}]}
    - {color: red, modifiers: [{clipShape: rectangle}]}
    - {color: red, modifiers: [{clipShape: {roundedRectangle: 24}}]}
    - {color: red, modifiers: [{clipShape: {roundedRectangle: {cornerRadius: 24, corners: continuous}}}]}
