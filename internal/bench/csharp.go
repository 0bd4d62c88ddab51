package bench

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
)

// Where a checkout has the C# side, and where its build goes.
const (
	csharpProject = "ports/csharp/Dev~/Bench/Gai.Bench.csproj"
	csharpProgram = "ports/csharp/Dev~/out/bin/Gai.Bench/Gai.Bench.dll"
)

var dotnet8 = regexp.MustCompile(`(?m)^8\.`)

// csharpSide runs n standard agents on the C# runtime, which it builds in the checkout at source.
func csharpSide(source string, n int) side {
	return side{"csharp", standardWork, func(ctx context.Context) (*runner, error) {
		if err := buildCSharp(ctx, source); err != nil {
			return nil, err
		}
		profile := filepath.Join(source, peersFolder, "standard.json")
		return startPeer(ctx, []string{"dotnet", filepath.Join(source, csharpProgram), fmt.Sprint(n), profile})
	}}
}

func buildCSharp(ctx context.Context, source string) error {
	project := filepath.Join(source, csharpProject)
	if _, err := os.Stat(project); err != nil {
		return skip("the C# port is built from a checkout, and there is none here")
	}
	if sdks, err := dotnetCommand(ctx, "--list-sdks").Output(); err != nil || !dotnet8.Match(sdks) {
		return skip("the .NET 8 SDK is not installed")
	}
	build := dotnetCommand(ctx, "build", project, "--configuration", "Release", "--verbosity", "quiet", "--disable-build-servers")
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("building %s: %w\n%s", project, err, output)
	}
	return nil
}

// dotnetCommand is a command of the SDK that sends nothing over the network and installs nothing.
func dotnetCommand(ctx context.Context, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, "dotnet", args...)
	command.Env = append(os.Environ(),
		"DOTNET_NOLOGO=1", "DOTNET_CLI_TELEMETRY_OPTOUT=1", "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1",
		"DOTNET_GENERATE_ASPNET_CERTIFICATE=false", "DOTNET_ADD_GLOBAL_TOOLS_TO_PATH=false")
	return command
}
