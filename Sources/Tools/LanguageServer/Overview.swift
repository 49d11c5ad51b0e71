// LanguageServer answers an editor over the Language Server Protocol: findings, fixes, completion, hover and definitions.
//
// It has no grammar of its own. It writes a placeholder at the cursor, and asks the declarations and the checker what
// may stand there. No text, however broken, ends it.
