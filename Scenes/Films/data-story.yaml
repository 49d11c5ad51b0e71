# A data story from a table with dates and gaps: lines, a race, a scatter plot and a map. The figures are invented.
flipbook: 1
canvas: {width: 960, height: 540, scale: 2, fps: 60, background: "#fbf9f4"}
params:
  rides: {file: Media/rides.csv}
  cities: {file: Media/cities.csv}
  accent: {type: color, default: "#d55e00"}
let:
  last: max([r.month for r in rides])
  latest: >-
    [{city: c.city, lanes: c.lanes, place: [c.longitude, c.latitude], rides: lookup(rides, {city: c.city, month: last}).rides}
    for c in cities]
components:
  page:
    params: {title: {type: string}, subtitle: {type: string}, content: {type: view}}
    body:
      vstack:
        alignment: leading
        spacing: 6
        children:
          - text: ${title}
            modifiers: [{font: {size: 34, weight: bold, design: serif}}, {contentTransition: tokens}]
          - text: ${subtitle}. Invented figures.
            modifiers: [{font: {size: 17}}, {opacity: 0.7}, {padding: {bottom: 12}}]
          - slot: content
      modifiers: [{foregroundStyle: "#24201b"}, {padding: {horizontal: 48, vertical: 34}}]
body:
  sequence:
    transition: {push: trailing}
    slides:
      - duration: 8s
        state: {drawn: 0, shown: [Vienna, Oslo, Dublin]}
        timeline:
          - {at: 0.4s, set: {drawn: 1}, animation: {easeInOut: 3s}}
          - {at: 4.4s, set: {shown: [Vienna, Oslo, Dublin, Lisbon]}, animation: {smooth: 1.2s}}
        view:
          page:
            title: "${'Shared bikes grew slowly, except in Lisbon' if 'Lisbon' in shown else 'Shared bikes grew slowly'}"
            subtitle: Rides a month, with gaps where the counters were off
            content:
              chart:
                data: "[r for r in rides if r.city in shown]"
                marks: [{line: {x: item.month, y: item.rides, series: item.city}}]
                colors: ["#0072b2", "#009e73", "#7a6f9b", "${accent}"]
                progress: drawn

      - duration: 9s
        view:
          page:
            title: It went from seventh to first
            subtitle: Rides a month
            content:
              chart:
                data: rides
                marks: [{bar: {x: item.rides, y: item.city, over: item.month, style: "accent if item.city == 'Lisbon' else '#9aa5b1'"}}]
                progress: (time - 0.8s) / 7s

      - duration: 6s
        view:
          - page:
              title: Riders follow the lanes
              subtitle: Rides in ${format(last, '%B %Y')}, against protected lanes
              content:
                chart:
                  data: latest
                  marks:
                    - point: {x: item.lanes, y: item.rides, label: item.city, size: 16, tag: item.city, style: "accent if item.city == 'Lisbon' else '#5b7083'"}
                  xAxis: {suffix: " km", includes: 0}
                  yAxis: {domain: [0, 55000]}
                  progress: (time - 0.5s) / 1.5s
          - highlight: {around: Lisbon, kind: circle, padding: 28, style: accent, progress: (time - 2.6s) / 0.7s}

      - duration: 7s
        state: {place: []}
        timeline: [{at: 0.8s, set: {place: [Portugal, Ireland, Greece, Poland, Denmark]}, animation: {easeInOut: 2.2s}}]
        view:
          page:
            title: The leader is on the edge of the map
            subtitle: Each dot's area shows its rides
            content:
              map:
                focus: place
                zoom: 0.8
                points: [{data: latest, at: item.place, label: item.city, size: item.rides, style: "accent if item.city == 'Lisbon' else '#5b7083'"}]
