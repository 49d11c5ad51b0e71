import Testing

struct BackendTests {
  private let space: Workspace

  init() throws { space = try Workspace(scene: "canvas: {width: 32, height: 32, duration: 0.2}\nbody: {circle: teal}") }

  @Test func withoutADeviceTheGPUIsAnErrorAndNothingIsWritten() throws {
    let outcome = try space.run(
      "__EGL_VENDOR_LIBRARY_FILENAMES=/dev/null flipbook render scene.yaml -o frames/ --backend gpu")
    #expect(outcome.status == 1)
    #expect(outcome.errors.contains("no-gpu") && outcome.errors.contains("--backend cpu"))
    #expect(try space.succeed("ls").text == "scene.yaml\n")
  }

  @Test(arguments: ["", "--backend auto", "--backend cpu"]) func aShortJobLoadsNoDriver(flag: String) throws {
    let errors = try space.succeed("LD_DEBUG=files flipbook render scene.yaml -o null --stats \(flag)").errors
    #expect(errors.contains("device       the processor"))
    #expect(errors.contains("libswiftCore") && !errors.contains("libEGL"))
  }
}
