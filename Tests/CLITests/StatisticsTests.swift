import Testing

struct StatisticsTests {
  @Test func namesTheViewsThatDrawAndTheShadersThatRan() throws {
    let space = try Workspace(
      scene: """
        canvas: {width: 64, height: 64, duration: 0.3}
        body:
          zstack:
            - circle: teal
              modifiers:
                - offset: {x: time * 9}
                - vignette
            - {rectangle: red, if: false}
        """)
    let lines = try space.succeed("FLIPBOOK_SHADERS=interpreter flipbook render scene.yaml -o null --stats").errors
      .split(separator: "\n")
    #expect(lines.contains { $0.hasSuffix("scene.yaml:4: circle") })
    #expect(lines.contains { $0.hasSuffix("scene.yaml:7: vignette") })
    #expect(!lines.contains { $0.contains("rectangle") })
    #expect(lines.contains { $0.hasPrefix("shader vignette: interpreter") })
  }

  @Test func aStillIsProfiledAtItsOwnTime() throws {
    let space = try Workspace(
      scene: """
        canvas: {width: 64, height: 64, fps: 2, duration: 1}
        body: {circle: teal, if: time < 0.6, else: {rectangle: red}}
        """)
    let report = try space.succeed("flipbook render scene.yaml -o still.png --time 0.7 --stats").errors
    #expect(report.contains("scene.yaml:2: rectangle") && !report.contains("scene.yaml:2: circle"))
  }

  @Test func aFaultOfTheComposerHasItsSceneLine() throws {
    let space = try Workspace(
      scene: """
        canvas: {width: 3840, height: 2160}
        body:
          forEach:
            in: range(100)
            view: {circle: teal, modifiers: [{blur: 1}]}
        """)
    let outcome = try space.run("flipbook render scene.yaml -o null")
    #expect(outcome.status == 1)
    #expect(outcome.errors.hasPrefix("scene.yaml:5:") && outcome.errors.contains("[too-many-layers]"))
  }
}
