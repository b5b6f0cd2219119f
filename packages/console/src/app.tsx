import { getCaller } from '@cordon/protocol/operations/gateway'
import { useMutation, useQuery } from '@tanstack/react-query'
import { type ReactNode, useEffect } from 'react'
import { CallerContext, hasCode, useData } from './data.ts'
import { hasSession, leaveForProvider, signInMethods } from './session.ts'
import { Brand, Shell } from './shell.tsx'
import { announce } from './ui/announce.tsx'
import { Loaded, Problem } from './ui/states.tsx'
import { sentence } from './ui/text.tsx'

/** `problem` is why the sign-in with which the page was opened has failed. */
export function App({ problem }: { problem: string | undefined }): ReactNode {
  const caller = useData(getCaller, {}, { enabled: hasSession() })
  const isOut = !hasSession() || hasCode(caller.error, 'unauthenticated')
  const isIn = caller.isSuccess
  useEffect(() => {
    if (problem && isIn) announce(`${sentence(problem)} You are still in your earlier session.`)
  }, [problem, isIn])
  if (isOut) return <SignIn problem={problem ?? caller.error?.message} />
  if (!caller.data) return <Loaded query={caller}>{() => null}</Loaded>
  return (
    <CallerContext value={caller.data}>
      <Shell />
    </CallerContext>
  )
}

function SignIn({ problem }: { problem: string | undefined }): ReactNode {
  const methods = useQuery({ queryKey: ['signInMethods'], queryFn: signInMethods })
  const leaving = useMutation({ mutationFn: leaveForProvider })
  return (
    <main className="gate">
      <div className="card padded stack">
        <Brand />
        <h1>Sign in</h1>
        <Problem message={leaving.error?.message ?? problem} />
        {methods.data?.oidc && (
          <button type="button" className="primary" disabled={leaving.isPending} onClick={() => leaving.mutate()}>
            Sign in with your company account
          </button>
        )}
        <p className="muted">
          {methods.data?.oidc ? 'Or run' : 'Run'} this where the fabric keeps its keys, and open the link that it
          prints.
        </p>
        <pre className="block">cordon console</pre>
      </div>
    </main>
  )
}
