package editor

import (
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards/files"
)

// This file serves the game that the project has built, as a static server would.

// gameFolders returns the folders to serve, the game's first, and the common ancestor that URLs are relative to.
func (st *projectSettings) gameFolders() (dirs []string, top string) {
	if st.File == "" || st.Game() == "" {
		return nil, ""
	}
	dirs = slices.DeleteFunc(slices.Concat([]string{st.Game(), st.Calendar}, st.Campaigns),
		func(dir string) bool { return dir == "" })
	top, _ = filepath.Abs(st.Dir) // the project has been read
	isOutside := func(dir string) bool { return !fs.ValidPath(files.Relative(top, dir)) }
	for slices.ContainsFunc(dirs, isOutside) && filepath.Dir(top) != top {
		top = filepath.Dir(top)
	}
	return dirs, top
}

func (st *projectSettings) gameAddress() string {
	dirs, top := st.gameFolders()
	if dirs == nil {
		return ""
	}
	return (&url.URL{Path: "/game/" + files.Relative(top, dirs[0]) + "/"}).EscapedPath()
}

func (s *Server) serveGame(w http.ResponseWriter, r *http.Request) {
	st := s.settings.Load()
	if address := st.gameAddress(); r.URL.Path == "/game/" && address != "" && address != r.URL.Path {
		http.Redirect(w, r, address, http.StatusFound)
		return
	}
	dirs, top := st.gameFolders()
	for _, dir := range dirs {
		prefix := "/game/" + files.Relative(top, dir)
		if !strings.HasPrefix(r.URL.Path, prefix+"/") {
			continue
		}
		root, err := os.OpenRoot(dir)
		if err != nil {
			break
		}
		// The game makes its own import map and styles.
		w.Header().Set("Content-Security-Policy", "default-src 'self' 'unsafe-inline' data:; frame-ancestors 'none'")
		http.StripPrefix(prefix, http.FileServerFS(root.FS())).ServeHTTP(w, r)
		_ = root.Close() // it was only read
		return
	}
	http.Error(w, "The project has built no such game.", http.StatusNotFound)
}
