#nullable enable

using System;
using System.Collections.Generic;
using System.IO;
using System.Text;

namespace Gai.Lab
{
    /// <summary>Answers JSON-RPC requests, one to a line (spec 9.1).</summary>
    internal sealed class RpcServer
    {
        private const int ParseError = -32700;
        private const int InvalidRequest = -32600;
        private const int UnknownMethod = -32601;
        private const int InternalError = -32603;

        private readonly IReadOnlyDictionary<string, Func<Field, JsonObject>> _methods;

        /// <summary>Each method takes a whole request and returns its result.</summary>
        public RpcServer(IReadOnlyDictionary<string, Func<Field, JsonObject>> methods) => _methods = methods;

        public void Serve(Stream input, Stream output)
        {
            var utf8 = new UTF8Encoding(encoderShouldEmitUTF8Identifier: false);
            using var requests = new StreamReader(input, utf8);
            using var replies = new StreamWriter(output, utf8) { AutoFlush = true };
            for (string? line = requests.ReadLine(); line != null; line = requests.ReadLine())
            {
                if (!string.IsNullOrWhiteSpace(line))
                {
                    replies.Write(Answer(line) + "\n");
                }
            }
        }

        private string Answer(string line)
        {
            object? parsed;
            try
            {
                parsed = JsonParser.Parse(line, "request");
            }
            catch (GaiException error)
            {
                return Error(null, ParseError, error.Message);
            }
            var request = new Field(parsed as JsonObject ?? new JsonObject(), "request");
            object? id = request.Optional("id")?.Value;
            return request.Optional("method")?.Value switch
            {
                string method when _methods.ContainsKey(method) => Call(id, _methods[method], request),
                string method => Error(id, UnknownMethod, $"unknown method \"{method}\""),
                _ => Error(id, InvalidRequest, "a request must name a method"),
            };
        }

        private static string Call(object? id, Func<Field, JsonObject> method, Field request)
        {
            try
            {
                return Reply(id, "result", method(request));
            }
            catch (Exception error)
            {
                Console.Error.WriteLine(error);
                return Error(id, InternalError, $"{error.GetType().Name}: {error.Message}");
            }
        }

        private static string Error(object? id, int code, string message) =>
            Reply(id, "error", new JsonObject { ["code"] = code, ["message"] = message });

        private static string Reply(object? id, string key, JsonObject body) =>
            JsonWriter.Write(new JsonObject { ["jsonrpc"] = "2.0", ["id"] = id, [key] = body });
    }
}
