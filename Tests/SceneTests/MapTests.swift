import FlipbookCore
import FlipbookLint
import FlipbookPlatform
import Testing

@testable import FlipbookElements

struct MapTests {
  private func stage(_ map: String, tags: String = "", _ rest: String = "", files: [String: String] = [:]) throws
    -> Stage
  {
    let scratch = try Scratch()
    for (name, text) in files { try scratch.write(name, text) }
    return try Stage(source: source(map, tags: tags, rest), path: scratch.path("scene.yaml"))
  }

  private func source(_ map: String, tags: String = "", _ rest: String = "") -> String {
    "canvas: {width: 480, height: 270, duration: 4}\nbody: {zstack: [{map: {\(map)}}, \(tags)]}\n\(rest)"
  }

  private func box(_ west: Double, _ east: Double, _ south: Double, _ north: Double) -> Ring {
    Ring(
      [Point(x: west, y: south), Point(x: east, y: south), Point(x: east, y: north), Point(x: west, y: north)],
      isClosed: true)
  }

  private func area(of ring: Ring, in projection: Projection) -> Double {
    projection.pieces(of: ring).reduce(0) { $0 + $1.points.signedArea }
  }

  /// On a sphere a box has the area of its width times the difference of its latitudes' sines.
  @Test(arguments: 0..<30)
  func equalEarthKeepsAreasWhereverTheMapIsCut(seed: UInt64) {
    var random = SeededGenerator(seed: seed)
    let (west, width, south) = (
      Double(random.number(100...179)), Double(random.number(5...150)), Double(random.number(-90...50))
    )
    let ring = box(west, (west + width).wrappedDegrees, south, south + 40)
    let expected = width * .pi / 180 * (sin((south + 40) * .pi / 180) - sin(south * .pi / 180))
    let projection = Projection(.equalEarth, center: Point(x: Double(random.number(-180...180)), y: 0))
    #expect(isClose([area(of: ring, in: projection) / expected], [1], within: 2e-3))
  }

  /// The pixels of the disc are taken back to the sphere, and tested against the box there.
  @Test(arguments: 0..<30)
  func theGlobeShowsWhatFacesTheViewer(seed: UInt64) {
    var random = SeededGenerator(seed: seed)
    let (west, south) = (Double(random.number(-180...180)), Double(random.number(-90...(-20))))
    let center = Point(x: Double(random.number(-180...180)), y: Double(random.number(-90...90)))
    let (sine, cosine) = (sin(center.y * .pi / 180), cos(center.y * .pi / 180))
    var expected = 0.0
    for x in stride(from: -0.995, to: 1, by: 0.01) {
      for y in stride(from: -0.995, to: 1, by: 0.01) where x * x + y * y < 1 {
        let z = (1 - x * x - y * y).squareRoot()
        let (latitude, longitude) = (
          asin(z * sine + y * cosine) * 180 / .pi, center.x + atan2(x, z * cosine - y * sine) * 180 / .pi
        )
        if (south...south + 100).contains(latitude), abs((longitude - west - 85).wrappedDegrees) < 85 {
          expected += 1e-4
        }
      }
    }
    #expect(
      isClose(
        [area(of: box(west, west + 170, south, south + 100), in: Projection(.globe, center: center))], [expected],
        within: 0.01))
  }

  @Test func aRingAroundAPoleIsClosedThroughIt() {
    let cap = Ring(stride(from: -175.0, to: 180, by: 10).map { Point(x: $0, y: -60) }, isClosed: true)
    let exact: Double = 2 * .pi * (1 - sin(Double.pi / 3))
    #expect(isClose([area(of: cap, in: Projection(.equalEarth, center: Point(x: 40, y: 0)))], [exact], within: 2e-3))
    #expect(isClose([area(of: cap, in: Projection(.globe, center: Point(x: 0, y: -90)))], [.pi / 4], within: 2e-3))
  }

  /// Brazil has 8.51 million square kilometres, and the Earth 510.
  @Test func theBundledWorldIsToScale() throws {
    func area(_ map: String) throws -> Double { try stage("border: clear, \(map)").frame().ink.area }
    #expect(
      try isClose(
        [area("regions: world, fill: \"black if item.iso == 'BRA' else clear\"") / area("fill: clear, ocean: black")],
        [8.51 / 510], within: 3e-4))
  }

  @Test(arguments: [
    ("BRA", "br"), ("076", "brazil"), ("CIV", "Cote d'Ivoire"), ("US", "the United States of America"),
    ("NA", "Namibia"), ("KOR", "Korea, Rep."), ("FRA", "France"),
  ])
  func aRegionIsFoundByItsCodesAndNames(code: String, name: String) {
    #expect(
      Regions.world.place(named: code) != nil && Regions.world.place(named: code) == Regions.world.place(named: name))
  }

  @Test func aChoroplethColorsItsRowsAndReportsThoseThatMatchNothing() throws {
    let map =
      "choropleth: {data: rows, region: item.land, value: item.v}, colors: ['#f00', '#00f'], legend: false, tag: item.iso"
    let (params, table) = ("params: {rows: {file: t.csv}}", "land,v\nBrazil,1\nAUS,9\nAtlantis,50\nChina,\n")
    let stage = try stage(map, tags: probes("BRA", "AUS", "CHN", "RUS"), params, files: ["t.csv": table])
    let frame = try stage.frame()
    let colors = try ["BRA", "AUS", "CHN", "RUS"].map { try #require(try stage.anchor($0)).center }.map {
      frame[Int($0.x), Int($0.y)]
    }
    #expect(colors[0] == [255, 0, 0] && colors[1] == [0, 0, 255] && colors[2] == colors[3])
    let scratch = try Scratch()
    try scratch.write("t.csv", table)
    let path = try scratch.write("scene.yaml", source(map, params))
    let found = try onDeepStack { try Linter().findings(at: path) }.filter { $0.rule == "unmatched-row" }
    #expect(found.count == 1 && found[0].message.contains("`Atlantis` at") && found[0].message.hasSuffix("t.csv:4"))
  }

  /// Halfway from London to New York, the great circle is at 52.4° north and 41.3° west.
  @Test func aRouteFollowsTheGreatCircleAsFarAsItsProgress() throws {
    let map =
      "fill: clear, points: [{at: [-41.3, 52.4], size: 0, tag: half}], routes: [{from: [-0.1, 51.5], to: [-74, 40.7], style: '#f00'}], progress: time / 4, center: [-40, 50], zoom: 4"
    let stage = try stage(map, tags: probes("half"))
    let half = try #require(try stage.anchor("half")).center
    #expect(
      try stage.frame(at: 4)[Int(half.x), Int(half.y)][1] < 128
        && isClose([stage.frame(at: 2).redBounds.minX], [half.x], within: 4))
  }

  @Test(arguments: ["equalEarth", "mercator", "globe"])
  func aFlightRisesAndEndsOnItsRegion(projection: String) throws {
    let map =
      "projection: \(projection), focus: \"'Fiji' if on else 'Kenya'\", fill: \"red if item.name in ['Fiji', 'Kenya'] else black\", tag: item.iso"
    let stage = try stage(map, tags: probes("FJI", "KEN", "IDN"), toggling(at: 1))
    for (tag, time) in [("KEN", 0.0), ("FJI", 3)] {
      let rect = try #require(try stage.anchor(tag, at: time))
      #expect(
        isClose([rect.center.x, rect.center.y], [240, 135], within: 4) && max(rect.width / 480, rect.height / 270) > 0.6
      )
    }
    #expect(try #require(try stage.anchor("IDN", at: 1.5)).width < 480)
  }

  @Test func geoJSONKeepsItsHolesAndProperties() throws {
    let file = """
      {"type": "FeatureCollection", "features": [
        {"type": "Feature", "properties": {"name": "Ring", "on": 1}, "geometry": {"type": "Polygon", "coordinates":
          [[[179, -1], [-179, -1], [-179, 1], [179, 1], [179, -1]], [[179.5, -0.5], [179.5, 0.5], [-179.5, 0.5], [-179.5, -0.5]]]}},
        {"type": "Feature", "properties": null, "geometry": null}]}
      """
    let frame = try stage(
      "regions: a.geojson, projection: mercator, fill: red if item.on == 1 else blue, border: clear",
      files: ["a.geojson": file]
    ).frame()
    let bounds = frame.redBounds
    #expect(
      isClose([bounds.width, bounds.center.x], [bounds.height, 240], within: 1.5) && bounds.height > 200
        && frame[240, 135] == [255, 255, 255])
  }

  @Test(arguments: [
    (#"{"type": "Topology"}"#, "is TopoJSON"),
    (#"{"type": "Polygon", "coordinates": [[[500000, 4649776]]]}"#, "no longitude and latitude"),
    (#"{"type": "MultiPolygon", "coordinates": [[[1, 2]]]}"#, "not nested"), ("[1]", "has no `type`"),
  ])
  func aFaultyFileIsAnErrorAtItsLine(file: String, message: String) throws {
    let scratch = try Scratch()
    try scratch.write("a.json", file)
    let error = try firstError(in: source("regions: a.json"), path: scratch.path("scene.yaml"))
    #expect(error.message.contains(message) && error.span?.line == 2)
  }
}
