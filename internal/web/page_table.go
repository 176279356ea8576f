package web

import "github.com/recoup-rpg/recoup/internal/report"

var tablePage = route{template: "table.html", title: "Table", show: func(v *visit) (any, error) {
	reply, err := v.ask("status")
	if err != nil {
		return err.Error(), nil
	}
	return report.Plain(reply.Text()), nil
}}
