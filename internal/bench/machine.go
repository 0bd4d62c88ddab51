package bench

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"

	"github.com/gailab/gailab/internal/core/vector"
)

// A fact describes the machine. Its key is fit for a benchfmt file.
type fact struct{ key, value string }

func describeMachine(ctx context.Context, p *peers) []fact {
	installed := func(version string) string {
		if version == "" {
			return "not installed"
		}
		return version
	}
	return []fact{
		{"cpu", processorName(ctx)},
		{"cores", fmt.Sprint(runtime.GOMAXPROCS(0))},
		{"avx2", fmt.Sprint(vector.HasAVX2)},
		{"goos", runtime.GOOS}, {"goarch", runtime.GOARCH}, {"go", runtime.Version()},
		{"node", installed(outputOf(exec.CommandContext(ctx, "node", "--version")))},
		{"dotnet", installed(outputOf(dotnetCommand(ctx, "--version")))},
		{"mistreevous", installed(p.version("mistreevous"))}, {"yuka", installed(p.version("yuka"))},
	}
}

func processorName(ctx context.Context) string {
	name := os.Getenv("PROCESSOR_IDENTIFIER") // on Windows
	if info, err := os.ReadFile("/proc/cpuinfo"); err == nil {
		if match := regexp.MustCompile(`(?m)^model name\s*: (.+)$`).FindSubmatch(info); match != nil {
			name = string(match[1])
		}
	} else if runtime.GOOS == "darwin" {
		name = outputOf(exec.CommandContext(ctx, "sysctl", "-n", "machdep.cpu.brand_string"))
	}
	if name == "" {
		return "unknown"
	}
	return name
}

// outputOf returns what a command prints, or "" if it fails.
func outputOf(command *exec.Cmd) string {
	output, err := command.Output()
	if err != nil {
		return ""
	}
	return strings.TrimSpace(string(output))
}
