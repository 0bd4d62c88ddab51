using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Gai.Lab;
using Gai.Unity;
using UnityEngine;

namespace Gai.Members
{
    /// <summary>
    /// Prints all of the package that a game can depend on, one fact to a line: its public and protected members, and the
    /// fields that Unity stores in scenes and assets. A change that would break a game changes or removes a line.
    /// </summary>
    internal static class Program
    {
        private const BindingFlags Declared =
            BindingFlags.DeclaredOnly | BindingFlags.Instance | BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;

        private static void Main()
        {
            Assembly[] assemblies = { typeof(Brain).Assembly, typeof(GumpTuning).Assembly, typeof(Episode).Assembly };
            foreach (Type type in assemblies.SelectMany(assembly => assembly.GetTypes()))
            {
                foreach (string fact in StoredFields(type).Concat(type.IsVisible ? Facts(type) : Array.Empty<string>()))
                {
                    Console.WriteLine($"{type}: {fact}");
                }
            }
        }

        private static IEnumerable<string> StoredFields(Type type)
        {
            bool storedWhole = type.IsDefined(typeof(SerializableAttribute), inherit: false) && !type.Name.Contains('<');
            return type.GetFields(Declared)
                .Where(field => field.IsDefined(typeof(SerializeField)) || (storedWhole && field.IsPublic))
                .Select(field => $"stores {field.FieldType} {field.Name}");
        }

        private static IEnumerable<string> Facts(Type type)
        {
            MethodBase[] methods = type.GetMethods(Declared).Concat<MethodBase>(type.GetConstructors(Declared))
                .Where(method => method.IsPublic || method.IsFamily || method.IsFamilyOrAssembly)
                .ToArray();
            return type.GetInterfaces().Append(type.BaseType).Select(parent => $"is a {parent}")
                .Concat(type.IsSealed ? Array.Empty<string>() : new[] { DescribeSubclassing(type, methods) })
                .Concat(type.GetFields(Declared).Where(field => field.IsPublic || field.IsFamily).Select(Describe))
                .Concat(methods.Select(Describe));
        }

        // A new abstract member breaks every subclass, so all are on one line.
        private static string DescribeSubclassing(Type type, MethodBase[] methods)
        {
            IEnumerable<string> required = methods.Where(method => method.IsAbstract).Select(method => method.Name);
            string kind = type.IsAbstract ? "abstract" : "not sealed";
            return $"{kind}; a subclass must give [{string.Join(", ", required.OrderBy(name => name, StringComparer.Ordinal))}]";
        }

        private static string Describe(FieldInfo field)
        {
            string value = field.IsLiteral ? $" = {field.GetRawConstantValue()}" : "";
            return $"{field.Attributes} {field.FieldType} {field.Name}{value}";
        }

        private static string Describe(MethodBase method)
        {
            string access = method.IsPublic ? "public" : "protected";
            string kind = method.IsStatic ? " static" : method.IsVirtual && !method.IsFinal ? " virtual" : "";
            string result = method is MethodInfo info ? $" {info.ReturnType}" : "";
            return $"{access}{kind}{result} {method.Name}({string.Join(", ", method.GetParameters().Select(Describe))})";
        }

        // Callers may name an argument, or leave out an optional one.
        private static string Describe(ParameterInfo parameter) =>
            $"{parameter.ParameterType} {parameter.Name}{(parameter.IsOptional ? $" = {parameter.RawDefaultValue ?? "null"}" : "")}";
    }
}
