import FlipbookCore
import FlipbookPlatform
import FlipbookScene

/// A page on the loopback address that plays a scene and follows its files. It is served while this object lives.
package final class Preview {
  package static let defaultPorts: ClosedRange<Int> = 7420...7449

  /// What was wrong with the scene at the start.
  package let diagnostics: [Diagnostic]
  let secret: Secret = Secret()
  private let server: HTTPServer

  /// Takes the first free port. A faulty scene is no failure, but options that do not suit it are. Needs a deep stack.
  package init(scene path: String, options: SceneOptions, ports: ClosedRange<Int>) throws {
    try requireSupportedProcessor()
    let scene = try LiveScene(path: path, options: options)
    diagnostics = scene.loadedScene(for: Choices(options)).findings
    if let misuse = diagnostics.first(where: { $0.rule == SceneOptions.errorRule }) {
      throw UsageError(misuse.message, hint: misuse.hint)
    }
    let routes = Routes(scene: scene, renderers: RendererPool(count: min(Machine.coreCount, 4)), secret: secret)
    server = try HTTPServer(ports: ports) { routes.respond(to: $0) }
  }

  package var port: Int { server.port }
  package var address: String { "http://127.0.0.1:\(port)\(secret.prefix)/" }
}
