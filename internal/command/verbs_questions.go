package command

var questionVerbs = []*Verb{}
