# A bar-chart race from a table with a row for each quarter and a column for each runner. The figures are made up.
flipbook: 1
params:
  table: {file: loans.csv}
  title: What the library lent
  subtitle: Loans a quarter, by shelf. Made-up figures.
  pace: 0.25s
canvas: {width: 960, height: 540, scale: 2, fps: 60, duration: count(table) * pace + 3.5s, background: "#faf6ef"}
state: {row: 0, drawn: 0}
timeline:
  - {at: 0.2s, set: {drawn: 1}, animation: {linear: 1s}}
  # Each spring takes over from the one before, so the bars never stop between rows.
  - forEach: {in: "range(1, count(table))", at: 1.2s + item * pace, set: {row: item}, animation: {smooth: 2 * pace}}
body:
  let:
    shelves: "[name for name in keys(table[0]) if name != 'Year']"
  vstack:
    alignment: leading
    spacing: 22
    children:
      - hstack:
          - vstack:
              alignment: leading
              spacing: 2
              children:
                - text: ${title}
                  modifiers: [{font: {size: 36, weight: bold, design: serif}}]
                - text: ${subtitle}
                  modifiers: [{font: {size: 17}}, {opacity: 0.7}]
          - spacer
          - vstack:
              spacing: 0
              children:
                - text: ${table[round(animated(row))].year}
                  modifiers: [{font: {size: 56, weight: heavy}}, monospacedDigit]
                - capsule: {}
                  modifiers:
                    - frame: {width: 146 * row / (count(table) - 1)}
                    - frame: {width: 146, height: 5, alignment: leading}
                    - background: {content: black.opacity(0.1), in: capsule}
      - barChart:
          axis: horizontal
          labels: shelves
          values: "[table[row][name] for name in shelves]"
          colors: ["#26547c", "#f4a259", "#2a9d8f", "#7b5ea7", "#a68a64", "#ef476f", "#ffc43d", "#7cb518", "#e07a9a", "#3fa7d6", "#bc4b51"]
          top: 8
          progress: drawn
          fontSize: 19
  modifiers: [{foregroundStyle: "#2b2118"}, {padding: {horizontal: 56, vertical: 40}}]
