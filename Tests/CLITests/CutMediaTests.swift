import Testing

@Suite struct CutMediaTests {
  /// Keeps three fifths of the file, as `cut.EXTENSION`.
  private func cut(_ source: String, as format: String) throws -> Workspace {
    let space = try Workspace(making: "\(source) whole.\(format)")
    try space.succeed("head -c $(($(stat -c %s whole.\(format)) * 6 / 10)) whole.\(format) >cut.\(format)")
    return space
  }

  @Test(arguments: ["ogg", "opus", "flac", "wav", "aiff", "mp3", "m4a", "mka"])
  func aSoundPlaysOnlyItsIntactPart(format: String) throws {
    let space = try cut(
      sound("0.4*random(0)", seconds: 6) + (format == "m4a" ? " -movflags faststart" : ""), as: format)
    func write(_ track: String) throws { try space.write("{color: red}", canvas: "fps: 2", "audio: {\(track)}") }
    try write("file: whole.\(format)")
    let whole = try space.heard()
    try write("file: cut.\(format)")
    let refusal = try space.run("flipbook render scene.yaml -o a.mov")
    let end = try #require(refusal.errors.firstMatch(of: /trim: \[0, ([\d.]+)\]/).flatMap { Double($0.1) })
    #expect(refusal.status == 1 && refusal.errors.contains("scene.yaml:3") && (2.5...3.7).contains(end))
    try write("file: cut.\(format), trim: [0, \(end)]")
    let count = Int((end - 0.01) * 48_000)
    // Two decoders of a lossy format may round differently.
    let heard = try space.heard()
    #expect(heard.count >= count && zip(heard, whole.prefix(count)).allSatisfy { abs($0 - $1) < 1e-3 })
  }

  @Test(arguments: [
    ("mp4", "-movflags faststart -bf 3"), ("webm", "-deadline realtime"), ("avi", ""), ("ts", "-c:v libx264"),
    ("flv", ""), ("wmv", "-q 1"),
  ])
  func aClipPlaysOnlyItsIntactPart(format: String, options: String) throws {
    let source = "-f lavfi -i testsrc=s=64x64:d=4:r=25,noise=alls=20:allf=t -pix_fmt yuv420p -g 12 " + options
    let space = try cut(source, as: format)
    func write(_ keys: String) throws { try space.write("{video: {\(keys), resizable: true}}", canvas: "fps: 25") }
    try write("file: cut.\(format)")
    let errors = try space.succeed("! flipbook render scene.yaml -o null").errors
    let end = try #require(errors.firstMatch(of: /trim: \[0, ([\d.]+)\]/)?.1, "\(errors)")
    try write("file: cut.\(format), trim: [0, \(end)]")
    let shown = try space.colors()
    try write("file: whole.\(format), trim: [0, \(end)]")
    #expect(try shown.count > 25 && shown == space.colors())
  }

  @Test(
    arguments: ["ffmpeg", "ffprobe"],
    ["echo \"Unrecognized option 'x'.\" >&2; exit 8", "echo garbage", "kill -SEGV $$"])
  func aFailureOfFFmpegIsNotBlamedOnTheFile(program: String, script: String) throws {
    let space = try Workspace(making: counter() + " a.mp4")
    try space.write("{video: a.mp4}")
    try space.files.write("bin/" + program, "#!/bin/sh\n" + script, permissions: 0o755)
    let errors = try space.succeed("! PATH=$PWD/bin:$PATH flipbook render scene.yaml -o null").errors
    #expect(errors.contains("[program-failed]") && !errors.contains("damaged"), "\(errors)")
  }
}
