import Testing

struct MotionBlurTests {
  /// Frames of one row, each pixel with four channels.
  private func rows(blur: String, body: String, options: String = "") throws -> [[[UInt8]]] {
    let space = try Workspace(
      scene: """
        canvas: {width: 100, height: 1, fps: 10, duration: 0.2s, background: clear, motionBlur: \(blur)}
        body: \(body)
        """)
    let bytes = try space.succeed("flipbook render scene.yaml -o - \(options)").bytes
    return stride(from: 0, to: bytes.count, by: 400).map { row in
      (0..<100).map { Array(bytes[(row + 4 * $0)...].prefix(4)) }
    }
  }

  /// Its left edge runs 40 pixels a frame.
  private let runner: String = "{color: \"#ff8000\", modifiers: [{offset: {x: time * 400}}]}"

  @Test(arguments: [("true", 20.0), ("{shutterAngle: 0.25turn}", 10), ("{shutterAngle: 360, samples: 256}", 40)])
  func anEdgeBecomesARampAsLongAsItsTravel(blur: String, travel: Double) throws {
    for (x, pixel) in try rows(blur: blur, body: runner)[1].enumerated() {
      let cover = min(max((Double(x) + 0.5 - 40) / travel, 0), 1)
      #expect(abs(Double(pixel[3]) - 255 * cover) < 4, "at \(x)")
      #expect(pixel[3] == 0 || (pixel[0] == 255 && abs(Int(pixel[1]) - 128) <= 1 && pixel[2] == 0), "at \(x)")
    }
  }

  @Test func aCutOnAFrameAndTheEndOfTheSceneAreSharp() throws {
    let cut = "{color: red, modifiers: [{opacity: 1 if time >= 0.1 else 0}]}"
    #expect(try rows(blur: "{shutterAngle: 360}", body: cut) == rows(blur: "false", body: cut))
    let end = try rows(blur: "false", body: runner, options: "--time 0.2")
    #expect(try rows(blur: "true", body: runner, options: "--time 0.2") == end)
  }

  @Test(arguments: [
    ("{samples: 257}", "256"), ("{shutterAngle: 400}", "360"), ("{sample: 4}", "`samples`"), ("maybe", "`maybe`"),
  ])
  func aWrongSettingIsAnErrorAtItsLine(blur: String, message: String) throws {
    let space = try Workspace(scene: "canvas: {width: 4, height: 4, motionBlur: \(blur)}\nbody: spacer")
    let outcome = try space.run("flipbook render scene.yaml -o null")
    #expect(outcome.status == 1 && outcome.errors.contains("scene.yaml:1:"))
    #expect(outcome.errors.contains(message), "\(outcome.errors)")
  }
}
