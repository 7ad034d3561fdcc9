// Command helper is the program of the pods that the real-cluster tests make.
//
//	helper                  waits until it is told to stop
//	helper say TEXT         prints the text with its $VARIABLES expanded, and ends
//	helper flood URL TIME   posts forged events, and prints how many were answered
//	helper mute ADDRESS     takes connections, and says nothing
//	helper kill ID          kills a container's processes
//	helper memory ID...     prints the bytes that the containers' processes hold: resident, and proportional
//
// The last two need root and SYS_PTRACE, in their node's process namespace.
package main

import (
	"context"
	"fmt"
	"log"
	"net"
	"os"
	"os/signal"
	"syscall"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:])
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, args []string) error {
	switch {
	case len(args) == 0:
		<-ctx.Done()
		return nil
	case args[0] == "say" && len(args) == 2:
		_, err := fmt.Println(os.ExpandEnv(args[1]))
		return err
	case args[0] == "flood" && len(args) == 3:
		return flood(ctx, args[1], args[2])
	case args[0] == "mute" && len(args) == 2:
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", args[1]) // The kernel accepts them.
		if err != nil {
			return err
		}
		<-ctx.Done()
		return listener.Close()
	case args[0] == "kill" && len(args) == 2:
		return kill(args[1])
	case args[0] == "memory":
		return memory(args[1:])
	}
	return fmt.Errorf("cannot run %q: give say TEXT, flood URL TIME, mute ADDRESS, kill ID or memory ID", args)
}
