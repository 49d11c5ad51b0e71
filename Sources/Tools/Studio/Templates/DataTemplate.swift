extension Template {
  static func dataScene(table: String) -> String {
    #"""
    canvas: {width: 960, height: 540, scale: 2, background: "#fbf9f4"}
    params:
      rows: {file: \#(table)}      # CSV, XLSX or JSON, with invented figures. An empty cell is a gap
    let:
      last: max([row.day for row in rows])
    components:
      page:
        params: {title: {type: string}, content: {type: view}}
        body:
          vstack:
            alignment: leading
            spacing: 20
            children:
              - {text: "${title}", modifiers: [{font: {size: 34, weight: bold, design: serif}}]}
              - slot: content
          modifiers: [{padding: 44}]
    body:
      sequence:
        transition: {push: trailing}
        slides:
          - duration: 5s
            view:
              page:
                title: Orders grew fastest in India
                content:
                  chart:
                    data: rows
                    marks: [{line: {x: item.day, y: item.orders, series: item.country}}]      # item is each row
                    progress: time / 3s
          - duration: 6s
            view:
              page:
                title: It started last
                content:
                  chart:
                    data: rows
                    marks: [{bar: {x: item.orders, y: item.country, over: item.day}}]         # `over` makes a race
                    progress: (time - 0.5s) / 4.5s
          - duration: 4s
            view:
              page:
                title: Orders in ${format(last, '%B %Y')}
                content:
                  map: {choropleth: {data: "[row for row in rows if row.day == last]", region: item.country, value: item.orders}}
    """#
  }

  static let dataTable: String = #"""
    Day,Country,Orders
    2024-01-01,Brazil,420
    2024-07-01,Brazil,450
    2025-01-01,Brazil,470
    2025-07-01,Brazil,520
    2026-01-01,Brazil,540
    2026-07-01,Brazil,560
    2024-01-01,India,150
    2024-07-01,India,230
    2025-01-01,India,360
    2025-07-01,India,510
    2026-01-01,India,700
    2026-07-01,India,880
    2024-01-01,Kenya,260
    2024-07-01,Kenya,290
    2025-01-01,Kenya,
    2025-07-01,Kenya,380
    2026-01-01,Kenya,430
    2026-07-01,Kenya,470
    """#
}
