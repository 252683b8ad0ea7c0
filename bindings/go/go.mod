module github.com/grnwood/grnwood/bindings/go

go 1.19
