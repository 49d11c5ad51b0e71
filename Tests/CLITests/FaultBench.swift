import Testing

/// An earlier output in red, and a render in blue that is to replace it. The scene's shader first shows in frame 6, so
/// a stand-in for clang runs in mid-render.
struct FaultBench {
  /// What follows `flipbook render scene.yaml`, for each kind of output.
  static let outputs: [String] = [
    "-o out/a.mp4", "-o out/a.png --time 0.7", "-o out/a/", "-o out/a.gif", "-o out/a.mov --shard 2/2",
    "-o out/a/ --shard 2/2", "--data rows.csv -o 'out/{name}.mov'",
  ]
  /// For a stand-in: waits until a folder's frame 5 has been written.
  static let awaitFrames: String =
    "if [ -d out/a ]; then until compgen -G 'out/a/.flipbook-next-*/frame_00005.png'; do sleep 0.01; done; fi"

  let space: Workspace
  let render: String

  init(_ output: String) throws {
    space = try Workspace(
      scene: """
        canvas: {width: 16, height: 16, fps: 10, duration: 1s}
        params: {tint: {type: color, default: blue}, name: a}
        body:
          zstack:
            - {color: tint}
            - {circle: white, show: {at: 0.55, animation: none}, modifiers: [{colorEffect: dim.metal}]}
        """)
    try space.files.write("dim.metal", "[[stitchable]] half4 dim(float2 p, half4 c) { return c * 0.5h; }")
    try space.files.write("rows.csv", "name\na\nb\n")
    render = "flipbook render scene.yaml \(output) --backend cpu"
    try space.succeed("mkdir bin tmp; FLIPBOOK_SHADERS=interpreter \(render) --set tint=red")
  }

  func standIn(_ program: String, _ script: String) throws {
    try space.files.write("bin/" + program, "#!/bin/bash\n" + script, permissions: 0o755)
  }

  /// All outputs and temporary files, with their checksums.
  func survey(hidden: Bool = true) throws -> String {
    let skipped = hidden ? "" : "-name '.flipbook-*' -prune -o"
    return try space.succeed("find out tmp \(skipped) -type f -exec cksum {} + -o -print | sort").text
  }

  /// With the stand-ins. Everything that it starts inherits a pipe, which stays open while any of them lives.
  func run(_ command: String, engine: String = "native") throws -> Outcome {
    let outcome = try space.run(
      """
      export PATH=$PWD/bin:$PATH TMPDIR=$PWD/tmp XDG_CACHE_HOME=$PWD/bin FLIPBOOK_SHADERS=\(engine)
      { \(command); } 9>&1 | { timeout 150 cat >/dev/null || echo 'a process lives on' >&2; }
      exit "${PIPESTATUS[0]}"
      """)
    #expect(!outcome.errors.contains("a process lives on"))
    return outcome
  }

  /// Checks that the command fails with that message, and leaves all as it was.
  func expectFailure(
    of command: String, saying message: String, engine: String = "interpreter",
    sourceLocation: SourceLocation = #_sourceLocation
  ) throws {
    let before = try survey()
    let outcome = try run(command, engine: engine)
    #expect(
      outcome.status == 1 && outcome.errors.contains(message), "\(outcome.errors)", sourceLocation: sourceLocation)
    #expect(try survey() == before, sourceLocation: sourceLocation)
  }
}
