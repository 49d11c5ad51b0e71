// Studio holds the small tools for authors: templates, contact sheets, plots of curves and `doctor`.
//
// They draw through the driver, as a render does.
