import FlipbookCore
import FlipbookDriver
import FlipbookPlatform

/// All that the page can ask. Each request names its params itself, so none changes what another is shown.
struct Routes: Sendable {
  /// The longest side that a frame is enlarged to.
  private static let largestSide: Int = 4096
  /// In seconds, of one request.
  private static let longestSound: Double = 10

  let scene: LiveScene
  let renderers: RendererPool
  let secret: Secret

  func respond(to request: Request) -> Response {
    do {
      let request = try secret.admit(request)
      try request.requireSameOrigin()
      guard request.method == "GET" else { throw Refusal(.methodNotAllowed, "only GET is answered") }
      // Dropping a scene recurses as deeply as loading it, and any route may drop one.
      return try onDeepStack { try route(request) }.confined
    } catch let refusal as Refusal {
      return refusal.response.confined
    } catch let error as Diagnostic {
      return Response(Excerpts.json(of: [error]), status: .unprocessable).confined
    } catch {
      return Refusal(.serverError, "\(error)").response.confined
    }
  }

  private func route(_ request: Request) throws -> Response {
    var query = try Query(request)
    switch request.path {
    case "/status":
      try query.requireNoMore()
      return Response(status())
    case "/scene":
      let choices = try Choices(from: &query)
      try query.requireNoMore()
      let loadedScene = scene.loadedScene(for: choices)
      let outline = scene.playable(loadedScene)?.compiled?.outline ?? .null
      return Response(.object([("movie", outline), ("problems", Excerpts.json(of: loadedScene.findings))]))
    case "/frame":
      let (loadedScene, compiled, frame) = try moment(from: &query)
      let time = compiled.frameRate.time(ofFrame: frame)
      let width = try query.integer("width", in: 1...max(compiled.pixelWidth, Self.largestSide))
      let height = try query.integer("height", in: 1...max(compiled.pixelHeight, Self.largestSide))
      try query.requireNoMore()
      let png = try renderers.withEasel { previewRenderer in
        try previewRenderer.png(
          of: loadedScene.watching { try compiled.picture(at: time) }, width: width, height: height)
      }
      return Response(png ?? [], type: "image/png", status: png == nil ? .noContent : .ok)
    case "/boxes":
      let (loadedScene, compiled, frame) = try moment(from: &query)
      let time = compiled.frameRate.time(ofFrame: frame)
      try query.requireNoMore()
      return Response(
        LayoutBoxes(of: try loadedScene.watching { try compiled.picture(at: time, marksViews: true) }).json)
    case "/sound":
      let (loadedScene, compiled, first) = try moment(from: &query)
      let longest = max(1, Int(saturating: Self.longestSound * compiled.frameRate.value))
      let frames = first..<first + (try query.integer("count", in: 1...min(longest, compiled.frameCount - first)))
      try query.requireNoMore()
      var samples: [UInt8] = []
      try loadedScene.watching {
        try compiled.sound(ofFrames: frames, until: Cancellation())?.produce { samples += $0 }
      }
      return Response(samples, type: "application/octet-stream", status: samples.isEmpty ? .noContent : .ok)
    case "/waveform":
      let (loadedScene, compiled, _) = try moment(from: &query)
      let count = try query.integer("count", in: 1...4096)
      try query.requireNoMore()
      return Response(
        .array(
          try loadedScene.watching { try compiled.soundOutline(count: count) }.map {
            .number(($0 * 1000).rounded() / 1000)
          }))
    default:
      guard let file = pageFile(at: request.path) else { throw Refusal(.notFound, "there is no such page") }
      return file
    }
  }

  private func status() -> JSON {
    let (revision, findingCount) = scene.refresh()
    let overrides = scene.options.overrides.sorted { $0.key < $1.key }.map {
      (key: $0.key, value: JSON.string($0.value))
    }
    let launch = JSON.object([
      ("path", .string(scene.path)), ("set", .object(overrides)), ("reduceMotion", .bool(scene.options.reduceMotion)),
      ("lanes", .number(Double(renderers.count))), ("largestSide", .number(Double(Self.largestSide))),
      ("canvas", scene.options.canvas.map(JSON.string) ?? .null),
    ])
    return .object([("revision", .string(revision)), ("findings", .number(Double(findingCount))), ("launch", launch)])
  }

  private func moment(from query: inout Query) throws -> (LoadedScene, CompiledScene, frame: Int) {
    let asked = scene.loadedScene(for: try Choices(from: &query))
    guard let loadedScene = scene.playable(asked), let compiled = loadedScene.compiled else {
      throw Refusal(.notFound, "the scene has not loaded yet")
    }
    return (loadedScene, compiled, try query.integer("frame", in: 0...compiled.frameCount - 1))
  }
}

extension Choices {
  fileprivate init(from query: inout Query) throws(Refusal) {
    overrides = query.texts(prefix: "set.")
    canvas = query.text("canvas")
    reduceMotion = try query.integer("reduceMotion", in: 0...1, default: 0) == 1
  }
}
