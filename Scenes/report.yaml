# A year in review, made of standard components alone.
flipbook: 1
canvas: {width: 960, height: 540, scale: 2, background: "#0c0d14", colorScheme: dark}
params:
  months: [Jan, Feb, Mar, Apr, May, Jun, Jul, Aug, Sep, Oct, Nov, Dec]
  trees: [120, 180, 420, 610, 540, 380, 300, 340, 590, 820, 910, 760]
  names: [Alder, Birch, Cedar, Elm]
  tints: [green, teal, yellow, orange]
components:
  page:
    params: {title: "", content: {type: view}}
    body:
      vstack:
        alignment: leading
        spacing: 28
        children:
          - text: ${title}
            modifiers: [{font: {size: 34, weight: bold}}]
          - slot: content
      modifiers:
        - frame: {maxWidth: infinity, maxHeight: infinity}
        - padding: {horizontal: 64, vertical: 44}
        - background: "#0c0d14"
body:
  sequence:
    transition: {push: trailing}
    animation: {smooth: 0.7s}
    slides:
      - duration: 3.5s
        view: {titleCard: {kicker: Year in review, title: A forest in the making, subtitle: What we planted, accent: green}}
      - duration: 4s
        state: {drawn: 0}
        timeline: [{at: 0.4s, set: {drawn: 1}, animation: {easeInOut: 1.8s}}]
        view:
          page:
            title: Trees planted each month
            content: {lineChart: {values: trees, labels: months, color: green, progress: drawn, fontSize: 18}}
      - duration: 5s
        state: {drawn: 0, counts: [1240, 980, 760, 410]}
        timeline:
          - {at: 0.4s, set: {drawn: 1}, animation: {linear: 1.2s}}
          - {at: 2.6s, set: {counts: [1480, 1890, 1650, 950]}, animation: {smooth: 1s}}
        view:
          page:
            title: By species
            content:
              let:
                order: "reverse(sort([{index: i, count: counts[i]} for i in range(4)], 'count'))"
              barChart:
                axis: horizontal
                values: "[row.count for row in order]"
                labels: "[names[row.index] for row in order]"
                colors: "[tints[row.index] for row in order]"
                progress: drawn
      - duration: 4s
        state: {drawn: 0}
        timeline: [{at: 0.4s, set: {drawn: 1}, animation: {smooth: 1.4s}}]
        view:
          page:
            title: Where they stand
            content:
              hstack:
                spacing: 56
                children:
                  - donutChart:
                      values: [3100, 1830, 1040]
                      labels: [Hills, Riverside, Town]
                      colors: [green, teal, yellow]
                      progress: drawn
                  - progressRing: {value: 0.93 * drawn, label: Still growing, color: green}
                    modifiers: [{frame: {width: 220}}]
              modifiers: [{frame: {maxHeight: infinity}}]
