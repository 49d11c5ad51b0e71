# Outlined and staggered text in many scripts, then baselines, blend modes, strokes and scroll effects.
canvas: {width: 620, height: 620, duration: 2}
params: {ls: ["Office fjgy AVATAR Ǻ", "مرحبا بالعالم 123 لا", "שָׁלוֹם (abc) עולם!", "नमस्ते दुनिया क्षत्रिय कि", "สวัสดีชาวโลก น้ำ", "你好世界 こんにちは 한국", "👨‍👩‍👧‍👦 🇯🇵 👍🏽 ❤️ 1️⃣"]}
body:
 vstack:
  - grid:
     columns: 2
     alignment: leadingFirstTextBaseline
     children:
      - forEach:
          in: ls
          view:
            group:
              - {text: '${item}', modifiers: [{textStroke: {style: yellow, lineWidth: 4}}]}
              - {text: '${item}', modifiers: [{textRenderer: {modifiers: [{offset: {y: 12 * (1 - progress)}}, {opacity: progress}]}}]}
    modifiers: [{font: {size: 24}}]
  - hstack:
      alignment: firstTextBaseline
      children:
       - {text: Big, modifiers: [{font: largeTitle}]}
       - {text: "small\ntwo"}
       - {symbol: star.fill}
       - {text: Shrinks to fit the room, modifiers: [{lineLimit: 1}, {minimumScaleFactor: 0.3}, {frame: {width: 100}}, {border: red}]}
       - {text: Supercalifragilistic, modifiers: [{font: title}, {minimumScaleFactor: 0.3}, {frame: {width: 100, height: 70}}, {border: red}]}
       - {text: "هذا نص طويل يلتف على عدة أسطر ثم ينتهي هنا وهناك", modifiers: [{lineLimit: 2}, {frame: {width: 120}}, {border: red}]}
       - {text: "Grad", modifiers: [{font: {size: 30, weight: black, italic: true}}, {foregroundStyle: {linearGradient: [red, blue]}}, {blur: 0.5}]}
  - hstack:
      - forEach: {in: [multiply, screen, difference, destinationOut, hue, plusLighter], view: {zstack: [{linearGradient: [red, blue]}, {circle: green, modifiers: [{blendMode: item}]}], modifiers: [compositingGroup]}}
      - {angularGradient: [red, yellow, blue, red], modifiers: [{overlay: {content: {material: thin}, in: circle}}]}
      - {meshGradient: {width: 2, height: 2, colors: [red, blue, green, yellow]}, modifiers: [{mask: {text: M, modifiers: [{font: {size: 70, weight: black}}]}}]}
    modifiers: [{frame: {height: 70}}]
  - hstack:
      - {rectangle: {stroke: {lineWidth: 6}, trim: [0, 0.4]}}
      - {roundedRectangle: {cornerRadius: 14, strokeBorder: {lineWidth: 6, dash: [8, 4]}, trim: [0, 0.7]}}
      - {capsule: {strokeBorder: {lineWidth: 60, style: teal}}}
      - {circle: {strokeBorder: {lineWidth: 100, style: teal}}}
      - {rectangle: {strokeBorder: {lineWidth: 100, style: teal}}}
      - {circle: {fill: pink, trim: [0.1, 0.8]}}
      - {color: orange, modifiers: [{overlay: {text: X}}, {rotation3DEffect: {angle: 50, axis: x}}]}
      - {color: orange, modifiers: [{overlay: {text: Y}}, {rotation3DEffect: {angle: 50, axis: y}}]}
    modifiers: [{frame: {height: 60}}]
  - scrollView: {axis: horizontal, offset: time * 100, content: {hstack: [{forEach: {in: range(20), view: {color: cyan, modifiers: [{frame: {width: 50, height: 50}}, {scaleEffect: "1 - abs(geometry.scroll.midX - geometry.scroll.width / 2) / 500"}]}}}]}}
 modifiers: [padding]
