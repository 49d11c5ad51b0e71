import FlipbookCore
import FlipbookLint
import FlipbookPlatform
import FlipbookScene
import FlipbookSyntax
import Synchronization

/// The open documents. It lints each as it changes: the file at once, and its frames and pictures when typing pauses.
final class Workspace: Sendable {
  private let documents: Mutex<[String: Document]> = Mutex([:])
  private let options: SceneOptions
  private let publish: @Sendable (JSON) -> Void
  private let quickLint: Debouncer
  private let fullLint: Debouncer

  init(options: SceneOptions, publish: @escaping @Sendable (JSON) -> Void) throws {
    self.options = options
    self.publish = publish
    quickLint = try Debouncer(pause: 0)
    fullLint = try Debouncer(pause: 0.3)
  }

  subscript(uri: String) -> Document? { documents.withLock { $0[uri] } }

  func options(for document: Document) -> SceneOptions {
    var own = options
    own.earlierAssets = document.assets
    return own
  }

  func setText(_ text: String, of uri: String, version: JSON) {
    documents.withLock { documents in
      documents[uri, default: Document(uri: uri)].setText(text, version: version)
      documents[uri]?.findings = []
    }
    lint(uri)
  }

  func close(_ uri: String) {
    documents.withLock { documents in
      documents[uri] = nil
      publish(JSON(["uri": .string(uri), "diagnostics": .array([])]))
    }
  }

  /// Any document may import or show the file that was saved.
  func lintAllAgain() {
    let uris = documents.withLock { documents in
      for uri in documents.keys { documents[uri]?.assets = nil }
      return Array(documents.keys)
    }
    uris.forEach(lint)
  }

  private func lint(_ uri: String) {
    quickLint.submit(key: uri) { [self] in
      guard let document = self[uri] else { return }
      guard document.error == nil, document.isScene else {
        return update(uri, from: document) { $0.findings = document.error.map { [$0] } ?? [] }
      }
      let (first, assets) = Self.reporting { () throws(UsageError) in
        try Linter(options: options(for: document)).firstFindings(in: document.file)
      }
      update(uri, from: document) {
        $0.assets = assets ?? $0.assets
        $0.findings = (first + $0.slowFindings).withoutRepeats
      }
      fullLint.submit(key: uri) { [self] in lintFully(uri, document, knowing: Set(first)) }
    }
  }

  private func lintFully(_ uri: String, _ document: Document, knowing first: Set<Diagnostic>) {
    guard self[uri]?.file === document.file else { return }
    let (all, _) = Self.reporting { () throws(UsageError) in
      (try Linter(options: options).findings(in: document.file), nil)
    }
    update(uri, from: document) {
      $0.findings = all
      $0.slowFindings = all.filter { !first.contains($0) }
    }
  }

  /// Does nothing if the text has changed since `document` was read.
  private func update(_ uri: String, from document: Document, _ change: (inout Document) -> Void) {
    documents.withLock { documents in
      guard var current = documents[uri], current.file === document.file else { return }
      change(&current)
      documents[uri] = current
      let source = SourceText(current.file)
      let list = current.findings.map { Finding(diagnostic: $0, source: source).json }
      publish(JSON(["uri": .string(uri), "version": current.version, "diagnostics": .array(list)]))
    }
  }

  /// Options that do not suit a scene are a finding like any other.
  private static func reporting(_ lint: () throws(UsageError) -> ([Diagnostic], Assets?)) -> ([Diagnostic], Assets?) {
    do { return try lint() } catch { return ([error.diagnostic], nil) }
  }
}
