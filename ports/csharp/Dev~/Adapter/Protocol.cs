using System;
using System.Collections.Generic;
using System.Globalization;

namespace Gai.Adapter
{
    /// <summary>Turns a JSON-RPC request into its reply.</summary>
    internal static class Protocol
    {
        private const int ParseError = -32700;
        private const int InvalidRequest = -32600;
        private const int UnknownMethod = -32601;
        private const int Refused = -32602;
        private const int InternalError = -32603;

        private static readonly Dictionary<string, Func<Field, JsonObject>> Methods = new Dictionary<string, Func<Field, JsonObject>>
        {
            ["echo"] = KernelMethods.Echo,
            ["exp"] = KernelMethods.Exp,
            ["hash"] = KernelMethods.Hash,
            ["random"] = KernelMethods.Random,
            ["score"] = KernelMethods.Score,
            ["order"] = KernelMethods.Order,
            ["pick"] = KernelMethods.Pick,
            ["signal"] = KernelMethods.Signal,
            ["fitness"] = KernelMethods.Fitness,
            ["breed"] = KernelMethods.Breed,
            ["preset"] = KernelMethods.Preset,
            ["label"] = KernelMethods.Label,
            ["profile"] = LoopMethods.Profile,
            ["tree"] = LoopMethods.Tree,
            ["brain"] = request => LoopMethods.Trace("brain", request),
            ["squad"] = request => LoopMethods.Trace("squad", request),
            ["pool"] = request => LoopMethods.Trace("pool", request),
            ["save"] = LoopMethods.Save,
            ["resume"] = LoopMethods.Resume,
        };

        public static string Answer(string line)
        {
            object? id = null;
            int codeIfRefused = ParseError;
            try
            {
                var request = new Field(JsonParser.Parse(line, "request"), "request");
                codeIfRefused = InvalidRequest;
                id = request["id"].Value;
                string method = request["method"].Text();
                codeIfRefused = Refused;
                return Dispatch(id, method, request["params"]);
            }
            catch (GaiException error)
            {
                return Error(id, codeIfRefused, error.Message);
            }
            catch (Exception error)
            {
                return Error(id, InternalError, error.ToString());
            }
        }

        private static string Dispatch(object? id, string method, Field parameters)
        {
            if (method == "hello")
            {
                Contract.Agree(parameters);
                var hello = new JsonObject { ["contract"] = Contract.Agreed, ["name"] = RuntimeName(), ["methods"] = Methods.Keys };
                return Reply(id, "result", hello);
            }
            return Methods.TryGetValue(method, out Func<Field, JsonObject>? handle)
                ? Reply(id, "result", handle(parameters))
                : Error(id, UnknownMethod, Names.Unknown("method", method, Methods.Keys));
        }

        private static string RuntimeName()
        {
            string runtime = Type.GetType("Mono.Runtime") == null ? $".NET {Environment.Version}" : "Mono";
            return $"C# on {runtime} {CultureInfo.CurrentCulture.Name}".TrimEnd();
        }

        private static string Error(object? id, int code, string message) =>
            Reply(id, "error", new JsonObject { ["code"] = code, ["message"] = message });

        private static string Reply(object? id, string key, JsonObject body) =>
            JsonWriter.Write(new JsonObject { ["jsonrpc"] = "2.0", ["id"] = id, [key] = body });
    }
}
