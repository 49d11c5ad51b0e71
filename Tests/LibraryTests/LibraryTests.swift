import Flipbook
import Foundation
import Synchronization
import Testing

/// A bar that grows by one pixel a frame.
private let bar = """
  canvas: {width: 20, height: 4, fps: 10, duration: 2s, background: black}
  params: {tint: {type: color, default: red}}
  body:
    color: tint
    modifiers: [{frame: {width: time * 10, height: 4}}, {frame: {width: 20, alignment: leading}}]
  """

private func failure(of body: () async throws -> Void) async throws -> Movie.Diagnostic {
  let failure = try await #require(throws: Movie.Failure.self) { try await body() }
  return try #require(failure.diagnostics.first)
}

@Test func framesFollowTheClockFromManyTasksAtOnce() async throws {
  let movie = try await Movie(.text(bar), options: Movie.Options(params: ["tint": "#00ff00"]))
  #expect((movie.width, movie.height, movie.frameRate, movie.frameCount, movie.duration) == (20, 4, 10, 20, 2))
  try await withThrowingDiscardingTaskGroup { group in
    for number in 0...20 {
      group.addTask {
        let row = (0..<20).flatMap { x -> [UInt8] in [0, x < number ? 255 : 0, 0, 255] }
        let frame = try await movie.frame(at: Double(number) / 10)
        #expect(frame.pixels == Array(repeatElement(row, count: 4).joined()))
      }
    }
  }
}

@Test func optionsReplaceTheCanvas() async throws {
  let movie = try await Movie(.text(bar), options: Movie.Options(scale: 2, frameRate: 29.97))
  #expect((movie.width, movie.frameRate, movie.frameCount) == (40, 30000.0 / 1001, 60))
  #expect(try await movie.frame(at: movie.duration).height == 8)
}

@Test func optionsChooseOneOfTheCanvases() async throws {
  let source = Movie.Source.text("canvases: {wide: {width: 8, height: 2}, tall: {width: 2, height: 6}}\nbody: circle")
  #expect(try await Movie(source, options: Movie.Options(scale: 2, canvas: "tall")).height == 2 * 6)
  let error = try await failure { _ = try await Movie(source, options: Movie.Options(canvas: "tal")) }
  #expect(error.message.hasPrefix("canvas tal:") && error.hint == "did you mean `tall`?")
}

@Test func aFaultySceneThrowsItsDiagnosticsAndLintReturnsThem() async throws {
  let source = Movie.Source.text("canvas: {width: 8, height: 8}\r\nbody: {colr: red}", path: "a/b.yaml")
  let error = try await failure { _ = try await Movie(source) }
  #expect((error.severity, error.file, error.line, error.column) == (.error, "a/b.yaml", 2, 8))
  #expect(error.description == "a/b.yaml:2:8: error: \(error.message) [\(error.rule)]\n  hint: did you mean `color`?")
  #expect(try await Movie.lint(source) == [error])
}

@Test func lintLooksAtThePicture() async throws {
  let scene = """
    canvas: {width: 200, height: 80, duration: 1s, fps: 5, background: white}
    body: {text: Faint, modifiers: [{foregroundStyle: "#eeeeee"}]}
    """
  #expect(try await Movie.lint(.text(scene)).map(\.rule).contains("low-contrast"))
}

@Test func textFindsFilesBesideItsPath() async throws {
  let scratch = try Scratch()
  try await Movie(.file(scratch.write("bar.yaml", bar))).render(
    to: scratch.path("bar.png"), options: Movie.RenderOptions(frames: 5...5))
  let scene = "canvas: {width: 20, height: 4}\nbody: {image: bar.png}"
  let shown = try await Movie(.text(scene, path: scratch.path("unwritten.yaml"))).frame(at: 0)
  #expect(try await shown == Movie(.text(bar)).frame(at: 0.5))
}

@Test func wrongArgumentsThrow() async throws {
  let (movie, scratch) = (try await Movie(.text(bar)), try Scratch())
  let loads = [
    Movie.Options(scale: .nan), Movie.Options(scale: 0), Movie.Options(frameRate: .infinity),
    Movie.Options(frameRate: 0), Movie.Options(params: ["tin": "red"]),
  ]
  for options in loads {
    let error = try await failure { _ = try await Movie(.text(bar), options: options) }
    #expect(error.rule == "usage" && !error.message.contains("--"))
    #expect(try await failure { _ = try await Movie.lint(.text(bar), options: options) } == error)
  }
  for time in [-0.1, 2.01, .nan, .infinity] {
    #expect(try await failure { _ = try await movie.frame(at: time) }.rule == "usage")
  }
  let renders = [
    Movie.RenderOptions(frames: -1...3), Movie.RenderOptions(frames: 0 ... .max), Movie.RenderOptions(threads: 0),
    Movie.RenderOptions(ffmpegArguments: ["-crf\0"]),
  ]
  for options in renders {
    #expect(try await failure { try await movie.render(to: scratch.path("a.mp4"), options: options) }.rule == "usage")
  }
  #expect(try await failure { try await movie.render(to: scratch.path("a\0.png")) }.rule == "usage")
  #expect(try await failure { _ = try await Movie(.file(scratch.path("none.yaml"))) }.rule == "unreadable-file")
  #expect(try scratch.names() == [])
}

@Test func aRenderReportsEachFrameAndKeepsItsNotes() async throws {
  let (movie, scratch) = (try await Movie(.text(bar)), try Scratch())
  let seen = Mutex<[[Int]]>([])
  try await movie.render(to: scratch.path("frames"), options: Movie.RenderOptions(frames: 3...6)) { progress in
    seen.withLock { $0.append([progress.completed, progress.total]) }
  }
  #expect(seen.withLock { $0 } == (0...4).map { [$0, 4] })
  #expect(try scratch.names(in: "frames").count { $0.hasSuffix(".png") } == 4)
  #expect(movie.warnings == [])
  for _ in 0..<2 { try await movie.render(to: scratch.path("first.png")) }
  #expect(movie.warnings.map(\.rule) == ["first-frame-only"])
}

@Test func cancellingTheTaskStopsARenderAndLeavesTheOldFile() async throws {
  let (movie, scratch) = (try await Movie(.text(bar)), try Scratch())
  let path = try scratch.write("old.mp4", "old")
  let (started, start) = AsyncStream.makeStream(of: Void.self)
  let cancelled = DispatchSemaphore(value: 0)
  let task = Task {
    defer { start.finish() }
    try await movie.render(to: path) { progress in
      guard progress.completed == 2 else { return }
      start.finish()
      cancelled.wait()
    }
  }
  for await _ in started {}
  task.cancel()
  cancelled.signal()
  await #expect(throws: CancellationError.self) { try await task.value }
  #expect(try scratch.names() == ["old.mp4"])
  #expect(try scratch.text("old.mp4") == "old")
}

@Test func aDeepSceneNeedsNoDeepStackOfTheCallers() async throws {
  let body = String(repeating: "{vstack: [", count: 120) + "{color: white}" + String(repeating: "]}", count: 120)
  let frame = try await Movie(.text("canvas: {width: 1, height: 1}\nbody: " + body)).frame(at: 0)
  #expect(frame.pixels == [255, 255, 255, 255])
}

@Test func anEncoderThatDiesIsAnErrorAndChangesNoSignalHandler() async throws {
  func handlers() -> [Int] {
    [SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ].map { number in
      var action = sigaction()
      sigaction(number, nil, &action)
      return unsafeBitCast(action.__sigaction_handler, to: Int.self)
    }
  }
  // More than a pipe holds, so that a write finds it closed.
  let (movie, scratch) = (try await Movie(.text(bar), options: Movie.Options(scale: 40)), try Scratch())
  let error = try await failure {
    try await movie.render(to: scratch.path("a.mp4"), options: Movie.RenderOptions(ffmpegArguments: ["-no-such-flag"]))
  }
  #expect(error.message.contains("no-such-flag"))
  // 0 is the default, and 1 is ignoring, which the tests may inherit for a hang-up or an interrupt.
  #expect(handlers().allSatisfy { $0 <= 1 })
}

@Test func aRootConfinesLoadingLintingAndFrames() async throws {
  let scratch = try Scratch()
  let drawing = "<svg xmlns='http://www.w3.org/2000/svg' width='4' height='4'/>"
  for name in ["in/a.svg", "b.svg"] { try scratch.write(name, drawing) }
  let options = Movie.Options(root: scratch.path("in"))
  let source = Movie.Source.text(
    "canvas: {width: 4, height: 4, duration: 2s}\nbody: {image: \"${'a' if time < 1 else '../b'}.svg\"}",
    path: scratch.path("in/scene.yaml"))
  let movie = try await Movie(source, options: options)
  _ = try await movie.frame(at: 0)
  let refusal = try await failure { _ = try await movie.frame(at: 1) }
  #expect(refusal.line == 2 && refusal.message.contains("outside the root"))
  #expect(try await Movie.lint(source, options: options).contains(refusal))
  #expect(try await failure { _ = try await Movie(source, options: Movie.Options(root: "")) }.rule == "usage")
}
