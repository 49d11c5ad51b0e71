import CData
import FlipbookCore
import FlipbookPlatform

/// A ZIP file in memory, as libzip reads it. Use it from one thread.
package struct ZipArchive {
  private let library: LoadedLibrary
  private let archive: OpaquePointer

  /// `nil` if the bytes are no archive.
  package static func open<Value>(_ bytes: [UInt8], _ body: (ZipArchive) throws -> Value) throws -> Value? {
    let library = try LoadedLibrary(.zip)
    let createSource: ZipCreateSource = try library.function("zip_source_buffer_create")
    let freeSource: ZipFreeSource = try library.function("zip_source_free")
    let openArchive: ZipOpen = try library.function("zip_open_from_source")
    let closeArchive: ZipClose = try library.function("zip_discard")
    return try bytes.withUnsafeBytes { bytes in
      guard let source = createSource(bytes.baseAddress, UInt64(bytes.count), 0, nil) else { return nil }
      guard let archive = openArchive(source, ZIP_RDONLY, nil) else {
        freeSource(source)
        return nil
      }
      defer { closeArchive(archive) }
      return try body(ZipArchive(library: library, archive: archive))
    }
  }

  /// Hands `visit` an entry's content, a piece at a time. Returns false if it is missing or damaged.
  package func read(_ name: String, visit: (ArraySlice<UInt8>) throws -> Void) throws -> Bool {
    let openEntry: ZipOpenEntry = try library.function("zip_fopen")
    let readEntry: ZipReadEntry = try library.function("zip_fread")
    let closeEntry: ZipCloseEntry = try library.function("zip_fclose")
    guard let entry = openEntry(archive, name, zip_flags_t(ZIP_FL_NOCASE)) else { return false }
    defer { _ = closeEntry(entry) }
    var piece = [UInt8](repeating: 0, count: 1 << 16)
    while true {
      let count = Int(readEntry(entry, &piece, UInt64(piece.count)))
      guard count > 0 else { return count == 0 }
      try visit(piece[..<count])
    }
  }
}
