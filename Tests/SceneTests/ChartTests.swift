import FlipbookCore
import FlipbookPlatform
import Testing

@testable import FlipbookElements

struct ChartTests {
  private func stage(_ chart: String, tags: String = "", _ rest: String = "", width: Double = 600, height: Double = 400)
    throws -> Stage
  {
    try Stage("{zstack: [{chart: {\(chart)}}, \(tags)]}", width: width, height: height, canvas: "duration: 4", rest)
  }

  private func stage(csv: String, _ chart: String, tags: String = "", modifiers: String = "") throws -> Stage {
    let scratch = try Scratch()
    try scratch.write("t.csv", csv)
    return try Stage(source: source(chart, tags: tags, modifiers: modifiers), path: scratch.path("scene.yaml"))
  }

  private func source(_ chart: String, tags: String = "", modifiers: String = "") -> String {
    """
    params: {rows: {file: t.csv}}
    canvas: {width: 600, height: 400, duration: 4}
    body: {zstack: [{chart: {data: rows, \(chart)}}, \(tags)], modifiers: [\(modifiers)]}
    """
  }

  private func plot(of stage: Stage) throws -> Plot {
    var found: Plot?
    try onDeepStack { try stage.compiled.evaluator.resolve(at: Fraction(approximating: 0)).root }.walk {
      found = found ?? ($0.placed.appearance as? Chart.Block)?.plot
    }
    return try #require(found)
  }

  private func labels(of plot: Plot, on axis: String) -> [String] {
    plot.decorations.compactMap { own in
      if case .text(let text, _, _) = own.look, own.tick?.axis.rawValue == axis { text.words } else { nil }
    }
  }

  @Test func barsStartAtZeroAndStackGroupOrShare() throws {
    func rects(_ layout: String) throws -> [Rect] {
      let bars =
        "marks: [{bar: {x: [A, A, B, B], y: [100, 300, 150, -50], series: [p, q, p, q], tag: [a, b, c, d], layout: \(layout)}}]"
      let stage = try stage(bars, tags: probes("a", "b", "c", "d"))
      return try ["a", "b", "c", "d"].map { try #require(try stage.anchor($0)) }
    }
    let (stacked, grouped, shares) = (try rects("stacked"), try rects("grouped"), try rects("normalized"))
    for bars in [stacked, grouped] {
      #expect(isClose(bars.map { $0.height / bars[0].height }, [1, 3, 1.5, 0.5]))
      #expect(isClose([bars[2].maxY, bars[3].minY], [bars[0].maxY, bars[0].maxY]))
    }
    #expect(isClose([stacked[1].maxY, stacked[1].minX], [stacked[0].minY, stacked[0].minX]))
    #expect(grouped[0].maxX < grouped[1].minX && isClose([grouped[1].maxY], [grouped[0].maxY]))
    #expect(isClose(shares.map { $0.height / shares[0].height }, [1, 3, 3, 1]))
  }

  @Test(arguments: [
    ("x: [2021-01-01, 2021-01-11, 2021-02-10]", "", 0.25), ("x: [10, 100, 10000]", "xAxis: {type: log}", 1.0 / 3),
    ("x: [10, 100, 10000]", "xAxis: {type: category}", 0.5), ("x: [0, 1, 5]", "xAxis: {domain: [5, 0]}", 0.2),
  ])
  func scalesSpaceTheirValues(x: String, axis: String, share: Double) throws {
    let stage = try stage("marks: [{point: {\(x), y: 1, tag: [a, b, c]}}], \(axis)", tags: probes("a", "b", "c"))
    let places = try ["a", "b", "c"].map { try #require(try stage.anchor($0)).center.x }
    #expect(isClose([(places[1] - places[0]) / (places[2] - places[0])], [share]))
  }

  @Test(arguments: [
    ("12%", "38%", "", ["0%", "10%", "20%", "30%", "40%"]),
    ("$900", "\"$3,800.50\"", "", ["$0", "$1,000", "$2,000", "$3,000", "$4,000"]),
    ("900", "3800", "{language: de}", ["0", "1.000", "2.000", "3.000", "4.000"]),
    ("9000000", "38000000", "", ["0", "10M", "20M", "30M", "40M"]),
    ("-0.1", "0.25", "", ["−0.1", "0.0", "0.1", "0.2", "0.3"]),
  ])
  func ticksAreRoundAndWrittenAsTheColumnIs(first: String, second: String, modifiers: String, ticks: [String]) throws {
    let stage = try stage(
      csv: "n,v\na,\(first)\nb,\(second)\n", "marks: [{bar: {x: item.n, y: item.v}}], yAxis: {ticks: 5}",
      modifiers: modifiers)
    #expect(try labels(of: plot(of: stage), on: "vertical") == ticks)
  }

  @Test(arguments: [
    ("2021-09-10", "2022-02-20", "", ["Oct", "2021", "Nov", "Dec", "Jan", "2022", "Feb"]),
    ("2021-09-10", "2021-12-20", "{language: de}", ["Okt.", "2021", "Nov.", "Dez."]),
    ("1998-05-01", "2021-01-01", "", ["2000", "2005", "2010", "2015", "2020"]),
    ("2021-09-10", "2021-10-05", "", ["13 Sep", "2021", "20 Sep", "27 Sep", "4 Oct"]),
    ("2018", "2021", "", ["2018", "2019", "2020", "2021"]),
  ])
  func datesTickByTheCalendar(first: String, last: String, modifiers: String, ticks: [String]) throws {
    let stage = try stage(
      csv: "d,v\n\(last),1\n\(first),2\n", "marks: [{line: {x: item.d, y: item.v}}], xAxis: {ticks: 6}",
      modifiers: modifiers)
    #expect(try labels(of: plot(of: stage), on: "horizontal") == ticks)
  }

  @Test(arguments: 0..<24)
  func labelsNeitherCollideNorLeaveTheChart(seed: UInt64) throws {
    var random = SeededGenerator(seed: seed)
    let count = random.pick([2, 7, 30, 200])
    let (size, word) = (
      pow(10, Double(random.number(-3...9))), random.pick(["Q", "Region ", "A rather long name of a place "])
    )
    let key = random.pick([
      "\"'\(word)' + format(index, 'd')\"", "index * \(size)",
      "\"date('2020-01-01') + index * \(random.pick([1, 30]))\"",
    ])
    let (kind, axes) = (random.pick(["bar", "line", "point"]), random.pick([("x", "y"), ("y", "x")]))
    let chart =
      "data: range(\(count)), marks: [{\(kind): {\(axes.0): \(key), \(axes.1): sin(item) * \(size), series: 'S${index % 3}'}}]"
    let (width, height) = random.pick([(640.0, 360.0), (270, 480), (200, 120)])
    let rects = try plot(of: stage(chart, width: width, height: height)).decorations.compactMap { own in
      if case .text(_, _, false) = own.look { own.rect } else { nil }
    }
    for (place, rect) in rects.enumerated() {
      #expect(Rect(x: 0, y: 0, width: width, height: height).inset(by: -1).encloses(rect), "\(chart)")
      #expect(rects[..<place].allSatisfy { $0.intersection(rect.inset(by: 1)).isEmpty }, "\(chart)")
    }
  }

  @Test(arguments: ["", "N/A"])
  func anEmptyCellIsAGap(cell: String) throws {
    let line = "marks: [{line: {x: item.x, y: item.y, style: '#f00', values: false}}]"
    let frame = try stage(csv: "x,y\n0,1\n1,2\n2,\(cell)\n3,2\n4,1\n", line).frame()
    let whole = frame.redBounds
    let drawn = [0.1, 0.35, 0.5, 0.65, 0.9].map { share in
      (0..<400).contains { frame[Int(whole.minX + share * whole.width), $0] == [255, 0, 0] }
    }
    #expect(drawn == [true, false, false, false, true])
  }

  @Test(arguments: [
    ("x,y\n1,2\n2,oops\n3,4\n", "line: {x: item.x, y: item.y}}]", "found `oops` at", "t.csv:3, in the column `y`"),
    ("x,y\n1,2\n2,0\n", "line: {x: item.x, y: item.y}}], yAxis: {type: log}", "is zero", "t.csv:3, in the column `y`"),
    ("x,y\n1,$2\n2,€3\n", "line: {x: item.x, y: item.y}}]", "is in `€`", "t.csv:3, in the column `y`"),
    ("x,y\n1,2 kg\n2,3 kg\n", "line: {x: item.x, y: item.y}}]", "found `2 kg`", "t.csv:2, in the column `y`"),
    ("x,y\na,2\nb,-1\n", "sector: {series: item.x, value: item.y}}]", "is negative", "t.csv:3, in the column `y`"),
    (
      "x,y\n2021-01-01,2\n2021-01-02,2\nsoon,1\n", "line: {x: item.x, y: item.y}}]", "expected a date",
      "t.csv:4, in the column `x`"
    ),
  ])
  func badDataNamesItsFileLineAndColumn(csv: String, chart: String, cause: String, place: String) throws {
    let scratch = try Scratch()
    try scratch.write("t.csv", csv)
    let error = try firstError(in: source("marks: [{\(chart)"), path: scratch.path("scene.yaml"))
    #expect(error.message.contains(cause) && error.message.contains(place) && error.span?.line == 3)
  }

  @Test func marksTravelByTheirKeysAndKeepTheirColors() throws {
    let bars =
      "data: \"[['b', 4], ['c', 8]] if on else [['a', 8], ['b', 2]]\", marks: [{bar: {x: 'item[0]', y: 'item[1]', series: 'item[0]', tag: 'item[0]'}}], colors: ['#00f', '#f00', '#0f0']"
    let stage = try stage(bars, tags: probes("a", "b", "c"), toggling(at: 1))
    let rects = try [0, 1.25, 3].map { try #require(try stage.anchor("b", at: $0)) }
    #expect(
      isClose(
        [rects[1].minX, rects[1].height / rects[0].height], [mix(rects[0].minX, rects[2].minX, 0.25), 2.5 / 2],
        within: 1e-3))
    for (time, rect) in zip([0.0, 3], [rects[0], rects[2]]) {
      #expect(try isClose(stage.frame(at: time).redBounds.numbers, rect.numbers, within: 1.5))
    }
    #expect(try stage.anchor("c") == nil && stage.anchor("a", at: 3) == nil)
  }

  @Test func aLineZoomsWithItsDomainAndItsHeadFollowsProgress() throws {
    let line =
      "marks: [{line: {x: [0, 10], y: [0, 10], tag: head, style: '#f00', values: false}}, {point: {x: [0, 2.5, 5], y: [0, 2.5, 5], tag: [a, b, c], size: 0}}]"
    let drawn = try stage(line + ", progress: time / 4", tags: probes("head", "b"))
    #expect(try isClose([drawn.anchor("head", at: 1)?.center.x ?? 0], [drawn.anchor("b", at: 3)?.center.x ?? 1]))
    let zoomed = try stage(line + ", xAxis: {domain: [0, 5 if on else 10]}", tags: probes("b"), toggling(at: 1))
    for time in [0, 1.5, 3] {
      let (frame, point) = (try zoomed.frame(at: time), try #require(try zoomed.anchor("b", at: time)).center)
      #expect(frame[Int(point.x), Int(point.y)][1] < 160)
    }
  }

  @Test func aRacePlaysALongTableWithExactValuesBetweenItsDates() throws {
    let csv = "name,date,value\na,2000,10\nb,2000,30\nc,2000,5\na,2010,50\nb,2010,30\nc,2010,5\n"
    let stage = try stage(
      csv: csv,
      "marks: [{bar: {x: item.value, y: item.name, over: item.date, top: 2, tag: item.name}}], progress: time / 4",
      tags: probes("a", "b", "c"))
    for time in [0, 1, 1.98, 2, 3, 4] {
      let (a, b) = (try #require(try stage.anchor("a", at: time)), try #require(try stage.anchor("b", at: time)))
      #expect(isClose([a.width / b.width], [(10 + 10 * time) / 30], within: 1e-3))
      #expect(time == 2 ? abs(a.minY - b.minY) < a.height / 2 : (a.minY < b.minY) == (time > 2))
    }
    #expect(try stage.anchor("c", at: 1) == nil)
  }

  @Test func aFunctionBreaksAtItsPolesAndWhereItHasNoValue() throws {
    let plot = try plot(
      of: stage("marks: [{function: {y: tan(x), domain: [-2, 2]}}, {function: {y: sqrt(x), domain: [-2, 2]}}]"))
    let gaps = plot.curves[0][0].points.filter(\.y.isNaN).map(\.x)
    #expect(isClose(gaps, [-.pi / 2, .pi / 2], within: 0.005) && plot.y.domain.upperBound < 50)
    #expect(plot.curves[1][0].points.allSatisfy { $0.y.isNaN == ($0.x < 0) })
  }

  @Test func aLongLineKeepsItsSpikes() throws {
    let line =
      "data: range(20000), marks: [{line: {x: item, y: 9 if item == 7777 else -9 if item == 7778 else sin(item)}}]"
    let points = try plot(of: stage(line, width: 200, height: 100)).curves[0][0].points
    #expect(points.count < 2000 && points.contains(Point(x: 7777, y: 9)) && points.contains(Point(x: 7778, y: -9)))
  }

  @Test func manyDotsCoverWhatAFewWould() throws {
    let dots =
      "data: range(1200), marks: [{point: {x: item % 40, y: floor(item / 40), size: 6, style: black}}], xAxis: false, yAxis: false"
    #expect(try isClose([stage(dots).frame().ink.area / (1200 * 9 * .pi)], [1], within: 0.02))
  }

  @Test func onlyMarksSeeTheRow() throws {
    let chart =
      "{chart: {data: [5], marks: [{bar: {y: item, tag: a}}], yAxis: {domain: [0, item]}, progress: item / 10}}"
    func height(_ item: Int) throws -> Double {
      try #require(
        try Stage("{zstack: [{forEach: {in: [\(item)], view: \(chart)}}, \(probes("a"))]}", width: 400, height: 300)
          .anchor("a")
      ).height
    }
    #expect(try isClose([height(10) / height(20)], [2]))
  }

  @Test(arguments: ["", ", top: 2"])
  func barsKeepInProportionWhileTheirScaleChanges(top: String) throws {
    let bars = "marks: [{bar: {x: [a, b, c], y: '[10, 700, 800] if on else [100, 20, 5]', tag: [a, b, c]\(top)}}]"
    let stage = try stage(bars, tags: probes("a", "b", "c"), toggling(at: 1))
    let heights = try ["a", "b", "c"].map { try #require(try stage.anchor($0, at: 1.5)).height }
    #expect(isClose(heights.map { $0 / heights[0] }, [1, 360 / 55, 402.5 / 55]))
  }

  @Test func areasPileUpThoughTheirRowsDoNotLineUp() throws {
    let plot = try plot(of: stage("marks: [{area: {x: [0, 4, 0, 1, 4], y: [2, 6, 3, 3, 3], series: [a, a, b, b, b]}}]"))
    #expect(plot.curves[0][1].points.map(\.y) == [5, 6, 9])
  }

  @Test(arguments: [("stacked", [5.0, 6, 9]), ("normalized", [1, 1, 1])])
  func aGapInAPileOfAreasLeavesThoseAboveInPlace(layout: String, tops: [Double]) throws {
    let stage = try stage(
      csv: "x,y,s\n0,2,a\n1,,a\n4,6,a\n0,3,b\n1,3,b\n4,3,b\n",
      "marks: [{area: {x: item.x, y: item.y, series: item.s, layout: \(layout)}}]")
    let curves = try plot(of: stage).curves[0]
    #expect(curves[0].points.map(\.y.isNaN) == [false, true, false])
    #expect(isClose(curves[1].points.map(\.y), tops))
    #expect(isClose([curves[1].bases[1]], [tops[1] / 2]))
  }

  @Test func smoothAreasTouchBesideAGap() throws {
    let stage = try stage(
      csv: "x,y,s\n0,2,a\n1,,a\n2,5,a\n3,9,a\n4,4,a\n0,3,b\n4,3,b\n",
      "marks: [{area: {x: item.x, y: item.y, series: item.s, smooth: true}}]")
    let curves = try plot(of: stage).curves[0]
    let shown = curves[0].points.indices.filter { !curves[0].points[$0].y.isNaN }
    #expect(shown.count < curves[0].points.count && shown.map { curves[0].steps[$0] }.prefix(2) == [0, 2])
    #expect(isClose(shown.map { curves[0].points[$0].y }, shown.map { curves[1].bases[$0] }))
  }

  @Test func timesOfDayAndPercentagesStayAsTheyWereWritten() throws {
    let day = try stage(csv: "t,v\n00:00,1\n23:00,2\n", "marks: [{line: {x: item.t, y: item.v}}], xAxis: {ticks: 5}")
    #expect(try labels(of: plot(of: day), on: "horizontal") == ["0:00", "5:00", "10:00", "15:00", "20:00"])
    let poll = try plot(of: stage(csv: "p,v\na,45%\nb,38%\n", "marks: [{sector: {value: item.v}}]"))
    #expect(isClose(poll.figure.layers[0].items.map(\.end.x), [0.45, 0.83]))
  }
}
