package browser

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"strings"
)

// Answer is a whole response.
type Answer struct {
	Status int
	Header http.Header
	Body   string
}

// request shows redirects instead of following them.
func (table *Table) request(ctx context.Context, token, method, path, body string, headers []string) *http.Response {
	table.t.Helper()
	request, err := http.NewRequestWithContext(ctx, method, table.URL+path, strings.NewReader(body))
	table.check(err)
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		if request.Header.Set(name, value); name == "Host" {
			request.Host = value
		}
	}
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	response, err := (&http.Client{Transport: table.transport, CheckRedirect: stay}).Do(request)
	table.check(err)
	return response
}

// Send makes one request, with no token if that is "". A header reads "Name: value".
func (table *Table) Send(token, method, path, body string, headers ...string) Answer {
	table.t.Helper()
	response := table.request(table.t.Context(), token, method, path, body, headers)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	table.check(err)
	return Answer{response.StatusCode, response.Header, string(data)}
}

func (table *Table) Get(token, path string) Answer {
	table.t.Helper()
	return table.Send(token, http.MethodGet, path, "")
}

// Post runs a line over the API.
func (table *Table) Post(token, line string, headers ...string) Answer {
	table.t.Helper()
	return table.Send(token, http.MethodPost, "/api/v1/commands", `{"line": `+quoted(line)+`}`, headers...)
}

// Stream is server-sent events. It is cut off when a test has run out of patience.
type Stream struct {
	Status int
	lines  *bufio.Reader
}

func (table *Table) Listen(token, path string) *Stream {
	table.t.Helper()
	ctx, cancel := context.WithTimeout(table.t.Context(), 4*patience)
	table.t.Cleanup(cancel)
	response := table.request(ctx, token, http.MethodGet, path, "", nil)
	table.t.Cleanup(func() { _ = response.Body.Close() })
	return &Stream{response.StatusCode, bufio.NewReader(response.Body)}
}

// Next gives the data of the next event that has any, and io.EOF once the server has ended the stream.
func (s *Stream) Next() (string, error) {
	var data strings.Builder
	for {
		line, err := s.lines.ReadString('\n')
		if text, isData := strings.CutPrefix(line, "data: "); isData {
			data.WriteString(text)
		} else if err != nil || line == "\n" && data.Len() > 0 {
			return data.String(), err
		}
	}
}

// Until gives all the data up to the end of the first event that holds these words.
func (s *Stream) Until(words string) (all string, err error) {
	for data := ""; err == nil && !strings.Contains(data, words); all += data {
		data, err = s.Next()
	}
	return all, err
}
