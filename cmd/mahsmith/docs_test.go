//go:build unix

package main

import (
	"bufio"
	"maps"
	"net/http"
	"net/http/cookiejar"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/mahsmith/mahsmith/boards/boardtest"
)

const root = "../.."

func pages(t *testing.T) map[string]string {
	paths, _ := filepath.Glob(root + "/docs/*.md")
	all := map[string]string{}
	for _, path := range append(paths, root+"/README.md") {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all[path] = string(data)
	}
	return all
}

var (
	block     = regexp.MustCompile("(?ms)^```(\\w+) ?(\\S*)\n(.*?)^```")
	editLine  = regexp.MustCompile(`(?m)^(?:go run ./cmd/)?(mahsmith (?:edit|host)[^#\n]*).*$`)
	runsInCI  = regexp.MustCompile(`(?m)^go (test|install) .*$`)
	localLink = regexp.MustCompile(`\]\(([^):#]*)(#[^)]*)?\)`)
)

// A shell runs the blocks of one page in one folder, and carries what they export.
type shell struct {
	*testing.T
	dir, exports string
}

func (s *shell) script(lines string) {
	mustRun(s.T, s.dir, "set -e\n"+s.exports+runsInCI.ReplaceAllString(editLine.ReplaceAllString(lines, ""), ""))
	for _, edit := range editLine.FindAllStringSubmatch(lines, -1) {
		s.serves(edit[1])
	}
	s.exports += strings.Join(regexp.MustCompile(`(?m)^export .*\n`).FindAllString(lines, -1), "")
}

func (s *shell) node(name string) {
	if _, err := exec.LookPath("node"); err == nil { // TestJavaScript says when it is missing
		s.script("cp docs/game/package.json . && node " + name)
	}
}

func (s *shell) serves(line string) {
	cmd := command(s.T, s.dir, "exec "+line+" --no-open")
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		s.Fatal(err)
	}
	defer cmd.Wait()         //nolint:errcheck // it ends by the signal
	defer cmd.Process.Kill() //nolint:errcheck // as above
	url, _ := bufio.NewReader(out).ReadString('\n')
	jar, _ := cookiejar.New(nil)
	response, err := (&http.Client{Jar: jar}).Get(strings.TrimSpace(url))
	if err != nil || response.Body.Close() != nil || response.StatusCode != http.StatusOK {
		s.Errorf("%s: printed %q: %v", line, url, err)
	}
}

func (s *shell) console(session string) {
	line, want, _ := strings.Cut(strings.TrimPrefix(session, "$ "), "\n")
	if strings.HasPrefix(line, "go run ./docs/today") {
		mustRun(s.T, root, "go build -buildvcs=false -o '"+s.dir+"' ./docs/today")
		line = strings.Replace(line, "go run ./docs", ".", 1)
	}
	if got, _ := command(s.T, s.dir, s.exports+line).CombinedOutput(); string(got) != want {
		s.Errorf("%s printed\n%s", line, got)
	}
}

func TestEveryExampleInTheDocsRuns(t *testing.T) {
	for path, text := range pages(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			s := &shell{T: t, dir: t.TempDir(), exports: "export " + strings.Join(gitEnvironment, " ") + "\n"}
			if _, err := exec.LookPath("git"); err != nil && strings.Contains(text, "\ngit ") {
				boardtest.Missing(t, "git")
			}
			if err := os.CopyFS(filepath.Join(s.dir, "docs"), os.DirFS(root+"/docs")); err != nil {
				t.Fatal(err)
			}
			for _, found := range block.FindAllStringSubmatch(text, -1) {
				switch language, name, body := found[1], found[2], found[3]; {
				case language == "js":
					_ = os.WriteFile(filepath.Join(s.dir, name), []byte(body), 0o600)
					s.node(name)
				case name != "":
					_ = os.WriteFile(filepath.Join(s.dir, name), []byte(body), 0o600)
				case language == "sh":
					s.script(body)
				case language == "console":
					s.console(body)
				case language != "text":
					t.Errorf("a %s block that nothing runs", language)
				}
			}
			// Other processors may round a pixel differently.
			if runtime.GOARCH == "amd64" &&
				!maps.Equal(
					filesIn(filepath.Join(s.dir, "docs", "images")), filesIn(filepath.Join(root, "docs", "images")),
				) {
				t.Error("a picture in docs/images is not the one that this page's command draws")
			}
		})
	}
}

func TestEveryCommandsHelpHasExamplesThatRun(t *testing.T) {
	s := &shell{T: t, dir: t.TempDir()}
	for _, c := range commands(newConsole()) {
		_, examples, _ := strings.Cut(c.Description, "Examples:")
		if !strings.Contains(examples, "mahsmith "+c.Name) {
			t.Errorf("%s lacks an example", c.Name)
		}
		s.script(strings.ReplaceAll(examples, "\n  ", "\n"))
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	for path, text := range pages(t) {
		for _, link := range localLink.FindAllStringSubmatch(text, -1) {
			target := path
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(path), link[1])
			}
			data, _ := os.ReadFile(target)
			asAnchors := strings.NewReplacer(" ", "-", "`", "", "'", "", "c#", "c")
			headings := asAnchors.Replace(strings.ToLower(string(data)))
			_, err := os.Stat(target)
			if err != nil || link[2] != "" && !strings.Contains(headings, "#-"+link[2][1:]+"\n") {
				t.Errorf("%s: %s leads nowhere", path, link[0])
			}
		}
	}
}
