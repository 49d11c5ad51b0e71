/// How much time to spend on an output: a lossy format gets a better picture for it, and a lossless one a smaller file.
package enum Quality: String, CaseIterable, Sendable {
  case draft, standard, best
}
