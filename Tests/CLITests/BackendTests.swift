import Testing

struct BackendTests {
  private let space: Workspace

  init() throws { space = try Workspace(scene: "canvas: {width: 32, height: 32, duration: 0.2}\nbody: {circle: teal}") }

  @Test func withoutADeviceTheGPUIsAnErrorAndNothingIsWritten() throws {
    let outcome = try space.run(
      "__EGL_VENDOR_LIBRARY_FILENAMES=/dev/null flipbook render scene.yaml -o frames/ --backend gpu")
    #expect(outcome.status == 1)
    #expect(outcome.errors.contains("missing-gpu") && outcome.errors.contains("--backend cpu"))
    #expect(try space.succeed("ls").text == "scene.yaml\n")
  }

  @Test func theGPUDrawsTheSameFramesWithAnyNumberOfJobs() throws {
    let outcome = try space.succeed("flipbook render scene.yaml -o - --backend gpu --stats --jobs 3 > three")
    #expect(outcome.errors.contains("start-up") && !outcome.errors.contains("the processor"))
    try space.succeed("flipbook render scene.yaml -o - --backend gpu --no-cache --jobs 1 | cmp - three")
    #expect(try space.succeed("wc -c < three").text == "\(6 * 32 * 32 * 4)\n")
  }

  @Test(arguments: ["", "--backend auto", "--backend cpu"]) func aShortJobLoadsNoDriver(flag: String) throws {
    let errors = try space.succeed("LD_DEBUG=files flipbook render scene.yaml -o null --stats \(flag)").errors
    #expect(errors.contains("device       the processor"))
    #expect(errors.contains("libswiftCore") && !errors.contains("libEGL"))
  }
}
