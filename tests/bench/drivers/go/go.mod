module features

go 1.19

require github.com/grnwood/grnwood/bindings/go v0.0.0

replace github.com/grnwood/grnwood/bindings/go => ../../../../bindings/go
