# Charts and a map from one table. The figures are made up.
flipbook: 1
canvas: {width: 960, height: 540, scale: 2, background: "#fbf9f4"}
let:
  lands: "[{name: 'Brazil', pace: 5.2}, {name: 'India', pace: 8.4}, {name: 'Kenya', pace: 3.1}, {name: 'Spain', pace: 1.6}]"
  rows: >-
    [{land: land.name, year: year, gwh: round(900 / land.pace + land.pace * pow(year - 2000, 1.6) + 30 * sin(year * land.pace))}
    for land in lands for year in range(2000, 2025)]
components:
  page:
    params: {title: {type: string}, content: {type: view}}
    body:
      vstack:
        alignment: leading
        spacing: 18
        children:
          - text: ${title}
            modifiers: [{font: {size: 32, weight: bold, design: serif}}]
          - slot: content
      modifiers: [{padding: 40}]
body:
  sequence:
    - duration: 6s
      state: {drawn: 0, since: 2000}
      timeline:
        - {at: 0.3s, set: {drawn: 1}, animation: {easeInOut: 2.5s}}
        - {at: 3.8s, set: {since: 2016}, animation: {smooth: 1.2s}}
      view:
        page:
          title: Solar power is growing fastest in India
          content:
            chart:
              data: rows
              marks:
                - line: {x: item.year, y: item.gwh, series: item.land}
                - rule: {y: 1000, label: Target}
              xAxis: {domain: [since, 2024]}
              yAxis: {title: GWh a year}
              progress: drawn
    - duration: 6s
      transition: {push: trailing}
      view:
        page:
          title: It started last
          content:
            chart:
              data: rows
              marks: [{bar: {x: item.gwh, y: item.land, over: item.year}}]
              progress: (time - 0.6) / 4.6
    - duration: 5s
      transition: {push: trailing}
      state: {place: ''}
      timeline: [{at: 2.2s, set: {place: India}, animation: {easeInOut: 1.8s}}]
      view:
        page:
          title: Where it stands in 2024
          content:
            map:
              choropleth: {data: "[r for r in rows if r.year == 2024]", region: item.land, value: item.gwh, title: GWh a year}
              points: [{at: [77.2, 28.6], label: Delhi}]
              focus: place
