# A line that slides to the chosen tab, and a pointer that does the choosing. Neither knows a coordinate.
canvas: {width: 400, height: 300, scale: 2, fps: 60, duration: 4.5s}
state: {aim: Today, tab: Today}
timeline:
  - {at: 0.5s, set: {aim: Favourites}, animation: {smooth: 0.6s}}
  - {at: 1.2s, set: {tab: Favourites}, animation: bouncy}
  - {at: 2.4s, set: {aim: All}, animation: {smooth: 0.6s}}
  - {at: 3.1s, set: {tab: All}, animation: bouncy}
body:
  - hstack:
      spacing: 36
      children:
        forEach:
          in: [Today, All, Favourites]
          view:
            text: ${item}
            modifiers: [{font: {style: title2, weight: semibold}}, {foregroundStyle: primary if item == tab else secondary}, {tag: "${item}"}]
  - highlight: {around: "${tab}", kind: underline, style: blue, lineWidth: 4, padding: 8}
  - cursor: {at: "${aim}", tap: tab, anchor: [0.6, 0.7]}
