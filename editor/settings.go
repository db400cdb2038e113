package editor

import (
	"cmp"
	"io/fs"
	"sync"

	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/editor/internal/folder"
	"github.com/mahsmith/mahsmith/editor/internal/watch"
	"github.com/mahsmith/mahsmith/editor/project"
	"github.com/mahsmith/mahsmith/render"
)

// projectSettings are what the folder's project says, as of one moment. Outside a project it has the defaults.
type projectSettings struct {
	*project.Project
	look            render.Options
	symbols, artKey func() string
	fault           string // of the project file, whose last good settings then stay
	stamp           string
}

func newProjectSettings(p *project.Project, given render.Options) *projectSettings {
	st := &projectSettings{Project: p, look: render.Options{
		Theme:   cmp.Or(given.Theme, p.Look.Theme),
		Tileset: cmp.Or(given.Tileset, p.Look.Tileset, render.DefaultTileset()),
		Font:    cmp.Or(given.Font, p.Look.Font),
	}}
	st.artKey = sync.OnceValue(func() string { return keyOf(st.look) })
	st.symbols = sync.OnceValue(func() string { return string(st.look.Symbols()) })
	return st
}

// readProject reads the project again if it has changed. One that is at fault is read each time, since its mending
// may lie in any file.
func (s *workspace) readProject() {
	old := s.settings.Load()
	file, err := project.Find(s.dir)
	if err != nil {
		if old == nil || old.stamp != "" {
			s.settings.Store(newProjectSettings(&project.Project{}, s.givenLook))
			s.folder.LeaveOut(nil)
		}
		return
	}
	if old != nil && old.fault == "" && old.File == file && old.Stamp() == old.stamp {
		return
	}
	p, err := project.Read(file)
	if err != nil {
		kept := *cmp.Or(old, newProjectSettings(&project.Project{}, s.givenLook))
		kept.fault = project.FileName + ": " + err.Error()
		kept.stamp = kept.fault
		s.settings.Store(&kept)
		return
	}
	st := newProjectSettings(p, s.givenLook)
	st.stamp = p.Stamp()
	s.settings.Store(st)
	s.folder.LeaveOut(p.Outputs())
}

// lookAround returns the state to watch: that of the boards, the project's settings, and what it has shipped.
func (s *workspace) lookAround() watch.Sight {
	s.readProject()
	sight := s.folder.Look()
	if st := s.settings.Load(); st.stamp != "" {
		sight.State += folder.VersionOf([]byte(st.stamp + st.ShippedStamp()))
	}
	return sight
}

// Look returns the art that tiles are drawn in.
func (s *workspace) Look() render.Options { return s.settings.Load().look }

// homeOf returns the folder for a new board that is made from a place: that place's folder, or else the project's
// folder of boards.
func (s *workspace) homeOf(p place) string {
	st := s.settings.Load()
	if p.File != "" || p.dir() != "." || st.File == "" {
		return p.dir()
	}
	if dir := files.Relative(s.dir, st.BoardsDir()); fs.ValidPath(dir) {
		return dir
	}
	return "."
}

// ProjectFault says what keeps the folder's project file from being used, or returns "".
func (s *Server) ProjectFault() string { return s.settings.Load().fault }
