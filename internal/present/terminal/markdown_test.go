package terminal

import "testing"

func TestMarkdownEscapesWhatWouldBeMarkup(t *testing.T) {
	for text, want := range map[string]string{
		"<b>R&D</b>":           "&lt;b>R&amp;D&lt;/b>",
		"__init__ _é_ co_stat": `\_\_init\_\_ \_é\_ co_stat`,
		"![a](b) `c` ~~d~~":    "!\\[a\\](b) \\`c\\` \\~\\~d\\~\\~",
		"    code\n\n> quote":  " code > quote",
		"\n# Title #\n":        ` \# Title \#`,
		"12) hits 4 -> 2":      `12\) hits 4 -> 2`,
		"--- end":              `\--- end`,
	} {
		if got := Markdown(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestOnlyAWebAddressBecomesALink(t *testing.T) {
	for link, want := range map[string]string{
		"https://example.org/a b>": ", <https://example.org/a%20b%3E>",
		"javascript:alert(1)":      ", javascript:alert(1)",
		"https://example.org\n<b>": ", https://example.org &lt;b>",
	} {
		if got := markdownLink(link); got != want {
			t.Errorf("%q became %q, want %q", link, got, want)
		}
	}
}
