// CLI holds the commands of the `flipbook` program.
//
// Commands, flags and JSON output are promised to users, and tests hold them to stored files.
