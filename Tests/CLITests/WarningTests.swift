import Testing

/// What `render` and `lint` say, and how.
@Suite struct WarningTests {
  private let space: Workspace

  init() throws { space = try Workspace(scene: "") }

  @Test func eachRowWhoseTextIsTruncatedIsNamed() throws {
    try space.files.write(
      "scene.yaml",
      "canvas: {width: 90, height: 30}\nparams: {name: a}\nbody: {text: '${name}', modifiers: [{lineLimit: 1}]}")
    try space.files.write("rows.csv", "name\nAda\nWolfeschlegelsteinhausen\nBo\n")
    let errors = try space.succeed("flipbook render scene.yaml --data rows.csv -o null").errors
    #expect(errors.ranges(of: "[truncated-text]").count == 1 && errors.contains("for the row at rows.csv:3"))
  }

  @Test func captionsThatAllComeTooLateAreReportedOnce() throws {
    try space.files.write("a.srt", "1\n01:00:01,000 --> 01:00:02,000\nOne\n\n2\n01:00:03,000 --> 01:00:04,000\nTwo\n")
    try space.write("{captions: a.srt}", canvas: "duration: 2f")
    for command in ["render scene.yaml -o null", "lint scene.yaml"] {
      #expect(try space.succeed("flipbook \(command) 2>&1").text.ranges(of: "[event-after-end]").count == 1)
    }
  }

  @Test(arguments: ["900000000", "9007199254740993"]) func noiseStopsAtTenOctaves(octaves: String) throws {
    try space.files.write(
      "a.svg",
      "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'><filter id='f'><feTurbulence numOctaves='\(octaves)'/>"
        + "<feDiffuseLighting kernelUnitLength='1e-4'><feDistantLight/></feDiffuseLighting></filter>"
        + "<rect width='9' height='9' filter='url(#f)'/></svg>")
    try space.write("{image: a.svg}")
    try space.succeed("timeout 100 flipbook render scene.yaml -o a.png")
  }

  @Test func aWaveformNeedsASoundOrLevels() throws {
    try space.write("waveform")
    #expect(try space.run("flipbook render scene.yaml -o a.png").status == 1)
  }

  @Test func aFilterThatWouldTakeMinutesIsRefused() throws {
    let primitives = String(repeating: "<feTurbulence baseFrequency='0.1' numOctaves='9'/>", count: 1000)
    try space.files.write(
      "a.svg",
      "<svg xmlns='http://www.w3.org/2000/svg' width='2000' height='2000'><filter id='f'>\(primitives)</filter>"
        + "<rect width='2000' height='2000' filter='url(#f)'/></svg>")
    try space.files.write("scene.yaml", "canvas: {width: 2000, height: 2000}\nbody: {image: a.svg}")
    #expect(try space.succeed("! timeout 100 flipbook render scene.yaml -o a.png").errors.contains("its filters"))
  }

  @Test func aResultWithoutALineIsPutOnItsFile() throws {
    try space.write("{color: red}")
    let log = try space.run("flipbook lint scene.yaml gone.yaml --format sarif").text
    #expect(log.contains(#""uri": "gone.yaml""#) && !log.contains(#""locations": []"#))
  }

  @Test(arguments: [
    ("{text: !!str 12}", "YAML reads `!!str` as a tag", "not "),
    ("{color: red, modifiers: [{opacity: \"'1' * 2\"}]}", "text is no number", "into text"),
    (
      "{vstack: [{color: red, modifiers: [{frame: {idealWidth: 1, idealHeight: 9}}, scaledToFill]}, {text: Hi}]}",
      "as `scaledToFill` does", "`offset`"
    ),
  ])
  func aHintNamesTheRealCause(body: String, said: String, unsaid: String) throws {
    try space.write(body)
    let report = try space.run("flipbook lint scene.yaml").text
    let hints = report.split(separator: "\n").filter { $0.contains("hint:") }.joined()
    #expect(report.contains(said) && !hints.contains(unsaid), "\(report)")
  }
}
