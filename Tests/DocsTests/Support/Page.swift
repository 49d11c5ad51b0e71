import Foundation

/// A page of the manual.
struct Page: CustomStringConvertible {
  struct Block {
    let language: String
    let code: String

    /// From a first line such as `// Wave.metal` or `# hello.yaml`.
    var fileName: String? { code.prefixMatch(of: /(?:\/\/|#) (\S+\.\w+)\n/).map { String($0.1) } }
  }

  static let project: URL = URL(filePath: #filePath).appending(path: "../../../..").standardized
  static let all: [Page] = {
    let names = (try? FileManager.default.contentsOfDirectory(atPath: project.path + "/Docs")) ?? []
    return (["README.md"] + names.filter { $0.hasSuffix(".md") }.map { "Docs/" + $0 }).map(Page.init)
  }()

  let path: String

  var description: String { path }
  var url: URL { Self.project.appending(path: path) }
  var text: String { get throws { try String(contentsOf: url, encoding: .utf8) } }

  /// Without those that are written from declarations, whose examples have tests of their own.
  var blocks: [Block] {
    get throws {
      guard path != "Docs/reference.md" else { return [] }
      let written = try text.components(separatedBy: "<!-- The rest is written")[0]
      return written.components(separatedBy: "```").enumerated().filter { $0.offset % 2 == 1 }.map { _, block in
        let language = block.prefix { $0 != "\n" }
        return Block(language: String(language), code: String(block.dropFirst(language.count + 1)))
      }
    }
  }
}
