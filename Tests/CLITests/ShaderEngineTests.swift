import FlipbookElements
import FlipbookScene
import Foundation
import Testing

struct ShaderEngineTests {
  @Test func theBuiltInEffectsHaveTheSameBytesInBothEngines() throws {
    let cards = Registry.standard.entries.filter { $0.element is BuiltInDefinition }.compactMap { entry -> String? in
      let name = entry.declaration.name
      let (use, keys) =
        switch entry.declaration.kind {
        case .modifier: (name, "")
        case .transition: ("{transition: \(name)}", "show: {until: 0.5, animation: {linear: 1}}")
        default: ("", "")
        }
      let layers = "[{linearGradient: [indigo, orange]}, {circle: {diameter: 20, fill: teal}}]"
      return use.isEmpty ? nil : "{zstack: \(layers), modifiers: [{frame: {width: 70, height: 30}}, \(use)], \(keys)}"
    }
    let workspace = try Workspace(
      scene: """
        canvas: {width: 90, height: \(cards.count * 40), duration: 2}
        body: {vstack: [\(cards.joined(separator: ", "))]}
        """)
    let frames = try ["interpreter", "native"].map {
      try workspace.succeed("XDG_CACHE_HOME=$PWD FLIPBOOK_SHADERS=\($0) flipbook render scene.yaml --time 0.9 -o -")
        .bytes
    }
    let agree = frames[0] == frames[1]
    #expect(agree)
    #expect(try workspace.files.names(in: "flipbook/shaders").count > 10)
  }

  @Test(arguments: ["cube", "galaxy"])
  func aPipelineHasTheSameBytesInBothEnginesAndOnAnyThreads(name: String) throws {
    let scene = URL(filePath: #filePath).appending(path: "../../../Scenes/\(name).yaml").standardized.path
    let workspace = try Workspace(scene: "")
    let frames = try [("interpreter", "-j 1 --no-cache"), ("native", "-j 3")].map { engine, flags in
      let render = "flipbook render \(scene) --time 3 --scale 0.4 --backend cpu \(flags) -o -"
      return try workspace.succeed("XDG_CACHE_HOME=$PWD FLIPBOOK_SHADERS=\(engine) \(render)").bytes
    }
    let agree = frames[0] == frames[1]
    #expect(agree)
    #expect(try workspace.files.names(in: "flipbook/shaders").count == 2)
  }
}
