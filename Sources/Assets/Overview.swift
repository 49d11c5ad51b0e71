// Assets reads what a scene names: fonts, symbols, images, clips, sound, tables and subtitles. It also shapes text.
//
// Each reader bounds its memory, and refuses a bad file with a diagnostic. What it returns is safe to share between
// threads.
